"""Arrays in, arrays and tables out. Nothing here knows a database, a file format or a terminal."""
