COPY <<type>>(gokin) FROM $rows (from='Term', to='Term')
