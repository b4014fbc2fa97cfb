COPY <<type>>(evidence, qualifier, `references`, original_ids, gokin) FROM $rows (from='Gene', to='Term')
