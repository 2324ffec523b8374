"""How far a ranking of authors can be trusted (Lehmann, Jackson and Lautrup 2006).

`assessment.assess` runs it all. Nothing is imported here, so that `standing` loads without numpy.
"""
