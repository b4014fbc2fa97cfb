CREATE REL TABLE <<type>>(
  FROM Gene TO Term, evidence STRING, qualifier STRING, `references` STRING[], original_ids STRING, gokin BOOL
)
