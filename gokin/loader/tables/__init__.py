"""The one table reader: text, workbooks and DataFrames, their header and their columns."""
