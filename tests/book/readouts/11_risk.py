from functools import cache, partial

import minimax_spca as ms
from minimax_spca.experiments.bracket import bracket
from minimax_spca.experiments.prior_bound import prior_bound
from minimax_spca.theory.heights import height_energy


@cache
def ladder(n, lam):
    found = bracket(n, 100, 5, lam, replicates=100, search_replicates=40, draws=240, sweeps=70, rng=0)
    return {
        "rate": ms.rate(n, 100, 5, lam),
        "rate–distortion": ms.lower_bound(n, 100, 5, lam, "rate_distortion").value,
        "blocks": ms.lower_bound(n, 100, 5, lam, "blocks").value,
        "proved at most": ms.upper_bound(n, 100, 5, lam).value,
        "approximation": ms.approximate_risk(n, 100, 5, lam),
        "Bayes bound": ms.lower_bound(n, 100, 5, lam, "bayes", draws=240, sweeps=70, rng=0).value,
        "worst found": found.upper.mean,
    }


def hardest_spike(height, large):
    energy = (5 - large) * height_energy(height, 400, 2)
    model = ms.SpikedModel(ms.spike(100, 5, large=large, small_energy=energy, rng=3), 2)
    risk = ms.simulate_risk(partial(ms.firm_thresholding, s=5), model, 400, 60, rng=0)
    bound, _ = prior_bound(model.v, 400, 2, rng=0)
    return {
        "δ²": energy,
        "firm thresholding": risk.mean,
        "Bayes bound": bound if bound > 1e-4 else "below 0.0001",
    }


READOUTS = {"ladder": ladder, "hardest_spike": hardest_spike}
