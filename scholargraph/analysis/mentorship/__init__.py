"""Who mentored whom, inferred from bylines and years (S2AMP; Rohatgi, Downey, King and Feldman 2022).

careers → candidates → features → model → inference. `examples`, `training` and `evaluation` make and judge
a model, and `shipped` holds one. Nothing is imported here, so that `show` loads without numba or LightGBM.
"""

LIKELY = 0.5  # a score above this makes a MENTORED relationship
TRIALS = 50  # of the search for each stage's settings
DEPTH = 3  # of a family tree
CAUTION = "Inferred pairs are guesses from bylines and years, not facts about these people."
