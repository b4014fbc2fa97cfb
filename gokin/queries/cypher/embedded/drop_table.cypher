DROP TABLE <<type>>
