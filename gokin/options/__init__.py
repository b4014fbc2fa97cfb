"""Every option, declared once for the command line, Python, the web page and the docs."""
