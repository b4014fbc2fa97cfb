"""Walks over a term graph. Except in `levels`, parents are numbered before their children."""

import numpy as np

from gokin.analytics.kernels import Array
from gokin.analytics.kernels.jit import kernel

PRODUCT, SUM = 0, 1


@kernel
def levels(
    child_starts: Array, children: Array, waiting: Array, queue: Array, queued: int, out: Array
) -> None:
    """The longest path down to each term, from the queued roots. Terms under a cycle stay `waiting`."""
    done = 0
    while done < queued:
        term = queue[done]
        done += 1
        for edge in range(child_starts[term], child_starts[term + 1]):
            child = children[edge]
            out[child] = out[term] + 1
            waiting[child] -= 1
            if waiting[child] == 0:
                queue[queued] = child
                queued += 1


@kernel
def close_upwards(starts: Array, parents: Array, out_starts: Array, out: Array) -> bool:
    """List each term's ancestors in rising order, ending with itself. False if `out` is too short."""
    end = 0
    for term in range(len(starts) - 1):
        begin = end
        for edge in range(starts[term], starts[term + 1]):
            # Merge a parent's list with the list so far, which first moves out of the way.
            theirs, their_end = out_starts[parents[edge]], out_starts[parents[edge] + 1]
            room = their_end - theirs
            if end + room >= len(out):
                return False
            for at in range(end - 1, begin - 1, -1):
                out[at + room] = out[at]
            ours, our_end, end = begin + room, end + room, begin
            while ours < our_end or theirs < their_end:
                a = out[ours] if ours < our_end else term
                b = out[theirs] if theirs < their_end else term
                out[end] = a if a < b else b
                ours += a <= b
                theirs += b <= a
                end += 1
        if end >= len(out):
            return False
        out[end] = term
        end += 1
        out_starts[term + 1] = end
    return True


@kernel
def best_paths(
    starts: Array, parents: Array, weights: Array, above_starts: Array, above: Array, rule: int, out: Array
) -> None:
    """From each term up to each ancestor: the greatest PRODUCT, or the least SUM, of edge weights."""
    place = np.empty(len(starts), np.int64)
    for term in range(len(starts) - 1):
        for at in range(above_starts[term], above_starts[term + 1]):
            place[above[at]] = at
            out[at] = 0.0 if rule == PRODUCT else np.inf
        out[place[term]] = 1.0 if rule == PRODUCT else 0.0
        for edge in range(starts[term], starts[term + 1]):
            for at in range(above_starts[parents[edge]], above_starts[parents[edge] + 1]):
                mine = place[above[at]]
                if rule == PRODUCT:
                    out[mine] = max(out[mine], out[at] * weights[edge])
                else:
                    out[mine] = min(out[mine], out[at] + weights[edge])


@kernel
def gateways(starts: Array, parents: Array, above_starts: Array, above: Array, out: Array) -> None:
    """For each term and ancestor, the last term that every path between them passes before it arrives.

    This is the ancestor's immediate dominator. A common ancestor of two terms is disjunctive unless
    it has the same gateway from both. A term has none from itself: NaN, which equals nothing.
    """
    gateway = np.empty(len(starts), np.int64)
    for term in range(len(starts) - 1):
        for at in range(above_starts[term], above_starts[term + 1]):
            gateway[above[at]] = -1
        for at in range(above_starts[term + 1] - 1, above_starts[term] - 1, -1):
            lower = above[at]
            out[at] = np.nan if lower == term else gateway[lower]
            for edge in range(starts[lower], starts[lower + 1]):
                one, other = lower, gateway[parents[edge]]
                while other >= 0 and one != other:
                    if one < other:
                        one = gateway[one]
                    else:
                        other = gateway[other]
                gateway[parents[edge]] = one


@kernel
def accumulate(starts: Array, parents: Array, upwards: bool, totals: Array) -> None:
    """Add each term's total to its parents', or each parent's to its children's, once for every path."""
    count = len(starts) - 1
    for step in range(count):
        term = count - 1 - step if upwards else step
        for edge in range(starts[term], starts[term + 1]):
            if upwards:
                totals[parents[edge]] += totals[term]
            else:
                totals[term] += totals[parents[edge]]


@kernel
def unite(
    starts: Array, keys: Array, list_starts: Array, lists: Array, seen: Array, out_starts: Array, out: Array
) -> None:
    """For each set of keys, the distinct members of the lists that they name. `seen` starts as -1."""
    end = 0
    for item in range(len(starts) - 1):
        for at in range(starts[item], starts[item + 1]):
            for place in range(list_starts[keys[at]], list_starts[keys[at] + 1]):
                member = lists[place]
                out[end] = member
                end += seen[member] != item
                seen[member] = item
        out_starts[item + 1] = end
