"""The chance that a random set's running sum passes a level, by a double saddlepoint approximation.

The sum passes the level exactly when it has a last downward crossing. So the chance is a sum over places of
the density of the running sum at the level, its fall per gene, and the chance that it does not come back.
Genes are independent draws, conditioned on `size` of them being drawn (Skovgaard 1987), and come in bins
that share a weight.
"""

import math

from gokin.analytics.kernels import Array
from gokin.analytics.kernels.jit import kernel

_MOST_STEPS = 40
_NEGLIGIBLE = 10.0  # a place that adds under e^-10 of the sum so far need not be solved


@kernel
def log_tail(
    counts: Array, weights: Array, size: int, level: float, values: Array, logits: Array
) -> tuple[float, float]:
    """Return ln of the chance, and how weak the approximation is. `values` and `logits` are working space.

    Weakness is the sum of the genes' fourth moments over the squared variance, which is small when many
    genes share the variance. It is infinite if a place that may matter could not be solved.
    """
    genes = mean_total = 0.0
    for b in range(len(counts)):
        genes += counts[b]
        mean_total += counts[b] * weights[b]
    mean_total *= size / genes
    fall = 1 / (genes - size)
    plain_shift = math.log(size * fall)
    plain_exponent = genes * math.log(genes * fall) - size * plain_shift
    plain_variance = size * (1 - size / genes)

    log_sum = unsolved = -math.inf
    weakness, place, warm = 0.0, genes, False
    shift = tilt = total = members = 0.0
    for last in range(len(counts) - 2, -1, -1):  # the crossing follows this bin
        place -= counts[last + 1]
        if level + max(place - size, 0.0) * fall >= 1:
            continue
        if not warm:
            shift, tilt, total, members = plain_shift, 0.0, mean_total, place * size / genes
        solved = warm = False
        exponent = determinant = spread = centre = 0.0
        for _ in range(_MOST_STEPS):
            share = level + (place - members) * fall  # of the set's weight, that must lie before the place
            target = total * members * fall
            exponent = -tilt * target - shift * size - plain_exponent
            drawn = reached = spread = moment = square = new_total = new_members = 0.0
            for b in range(len(counts)):
                value = weights[b] * (1 - share) + total * fall if b <= last else -share * weights[b]
                logit = shift + tilt * value
                values[b], logits[b], odds = value, logit, math.exp(-abs(logit))
                expected = counts[b] * (1.0 if logit > 0 else odds) / (1 + odds)
                variance = counts[b] * odds / (1 + odds) ** 2
                exponent += counts[b] * (max(logit, 0.0) + math.log(1 + odds))
                drawn += expected
                reached += expected * value
                spread += variance
                moment += variance * value
                square += variance * value * value
                new_total += expected * weights[b]
                new_members += expected * (b <= last)
            new_total, new_members = new_total * size / drawn, min(new_members * size / drawn, place)
            settled = abs(new_total - total) < 0.01 * total and abs(new_members - members) * fall < 1e-4
            determinant, centre = spread * square - moment * moment, moment / spread
            if exponent < log_sum - _NEGLIGIBLE and abs(new_total - total) < 0.2 * total and tilt > 0:
                warm = True
                break
            if not determinant > 0:
                break
            shift_step = (square * (size - drawn) - moment * (target - reached)) / determinant
            tilt_step = (spread * (target - reached) - moment * (size - drawn)) / determinant
            gain = (shift_step * (size - drawn) + tilt_step * (target - reached)) / 2
            if settled and gain < 1e-3:
                exponent -= gain
                solved = warm = True
                break
            damping = 1.0
            for b in range(len(counts)):
                step = shift_step + tilt_step * values[b]
                damping = max(
                    damping, abs(step) / (2 + abs(logits[b]) * (3 if step * logits[b] > 0 else 0.7))
                )
            shift, tilt = shift + shift_step / damping, tilt + tilt_step / damping
            total, members = new_total, new_members
        if not solved:
            unsolved = max(unsolved, exponent) if exponent < 0 else 0.0
            continue
        coming_back = math.exp(logits[last + 1]) * weights[last + 1] / (total * fall)
        if coming_back >= 1:
            continue
        density = total * math.sqrt(plain_variance / (2 * math.pi * determinant))
        crossings = fall / (1 + math.exp(logits[last])) * (counts[last] + counts[last + 1]) / 2
        log_term = exponent + math.log(density * crossings * (1 - coming_back))
        fourth = 0.0
        for b in range(len(counts)):
            odds = math.exp(-abs(logits[b]))
            fourth += counts[b] * odds / (1 + odds) ** 2 * (values[b] - centre) ** 4
        log_sum = max(log_sum, log_term) + math.log(1 + math.exp(-abs(log_sum - log_term)))
        weakness += (fourth * (spread / determinant) ** 2 - weakness) * math.exp(log_term - log_sum)
    return log_sum, weakness if unsolved < log_sum else math.inf
