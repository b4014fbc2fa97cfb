CALL table_info('<<type>>') RETURN name
