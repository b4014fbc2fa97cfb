COPY SIMILAR_TO(score, rank, settings, gokin) FROM $rows (from='Gene', to='Gene')
