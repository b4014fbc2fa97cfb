CREATE NODE TABLE Term(
  gokin_key STRING PRIMARY KEY, id STRING, name STRING, aspect STRING, definition STRING,
  synonyms STRING[], alt_ids STRING[], obsolete BOOL, replaced_by STRING[], subsets STRING[], retired BOOL
);
CREATE NODE TABLE Gene(
  gokin_key STRING PRIMARY KEY, dataset STRING, id STRING, namespace STRING, symbol STRING, name STRING,
  synonyms STRING[], xrefs STRING[], taxon INT64, retired BOOL
);
CREATE REL TABLE IS_A(FROM Term TO Term, gokin BOOL);
CREATE REL TABLE PART_OF(FROM Term TO Term, gokin BOOL);
CREATE REL TABLE REGULATES(FROM Term TO Term, gokin BOOL);
CREATE REL TABLE POSITIVELY_REGULATES(FROM Term TO Term, gokin BOOL);
CREATE REL TABLE NEGATIVELY_REGULATES(FROM Term TO Term, gokin BOOL);
CREATE REL TABLE SIMILAR_TO(FROM Gene TO Gene, score DOUBLE, rank INT64, settings STRING, gokin BOOL);
