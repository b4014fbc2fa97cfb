# TEMPORARY
from gokin.api.studies.hits import hits_of as hits_of
