"""Actor-critic, one rank at a time.

The critic sees every hand and gives seat 0's chance of booking each rank. The actor is master's
network, pushed towards the asks after which those chances rose. Luck swamps that signal unless each
rank is credited only to what could have changed it, which `credit` does.
"""

import numpy as np
from batch import CATCH, RANKS
from selfplay import Choices, starts_of

TRACE_DECAY = 0.85
UPDATES = 16
# The critic has lessons to spare, and takes one in this many.
CRITIC_THINNING = 3


def teach_critic(steps, owner, critic, rate):
    """Train it, and return [go, rank]: how much better than it expected each rank turned out."""
    returns = (owner == 0).astype(np.float32)
    lessons, surprises = [], []
    for step in reversed(steps):
        later = returns[step.games]
        values = later.copy()
        values[step.is_open] = sigmoid(critic(step.rank_states)[0])
        surprises.append(later - values)
        lessons.append((step.rank_states, later[step.is_open]))
        returns[step.games] = values + TRACE_DECAY * (later - values)
    states, targets = map(np.concatenate, zip(*lessons, strict=True))
    for part in range(UPDATES):
        some = slice(part, None, CRITIC_THINNING * UPDATES)
        inputs = np.ascontiguousarray(states[some])
        scores, hidden = critic(inputs)
        critic.climb(inputs, hidden, targets[some] - sigmoid(scores), rate)
    return np.concatenate(surprises[::-1])


def teach_actor(steps, surprises, actor, rate, exploration):
    choices = Choices(*map(np.concatenate, zip(*(step.choices for step in steps), strict=True)))
    firsts = choices.counts.cumsum() - choices.counts
    for part in range(UPDATES):
        goes = slice(part, None, UPDATES)
        counts = choices.counts[goes]
        rows = np.repeat(np.arange(len(counts)), counts)
        starts = starts_of(rows)
        asks = np.arange(len(rows)) + (firsts[goes] - starts)[rows]
        inputs, chosen = choices.features[asks], starts + choices.picks[goes]
        scores, hidden = actor(inputs)
        scores -= np.maximum.reduceat(scores, starts)[rows]
        logs = scores - np.log(np.add.reduceat(np.exp(scores), starts))[rows]
        chances = np.exp(logs)
        slopes = credit(
            rows, chosen, chances, choices.ranks[asks], choices.outcomes[asks], surprises[goes]
        )
        entropy = -np.add.reduceat(chances * logs, starts)
        slopes -= exploration * chances * (logs + entropy[rows])
        actor.climb(inputs, hidden, slopes.astype(np.float32), rate)


def credit(rows, chosen, chances, ranks, outcomes, surprises):
    """The policy gradient by each ask's score.

    Each rank's surprise goes to all the asks that would have done the same for it. For the rank
    asked for, that is the one ask. For another rank in the hand, it is any ask with the same
    outcome for a rank other than it. For the rest, only whether a catch won an extra draw matters.
    """
    goes, cells = np.arange(len(chosen)), rows * RANKS + ranks
    alike = chances * (outcomes == outcomes[chosen][rows])
    by_rank = np.bincount(cells, alike, surprises.size).reshape(surprises.shape)
    held = np.bincount(cells, minlength=surprises.size).reshape(surprises.shape) > 0
    shares = held * surprises / (by_rank.sum(1, keepdims=True) - by_rank + 1e-4)
    shares[goes, ranks[chosen]] = 0
    slopes = alike * (shares.sum(1)[rows] - shares[rows, ranks])

    catches = outcomes == CATCH
    alike = chances * (catches == catches[chosen][rows])
    slopes += alike * ((surprises * ~held).sum(1) / (np.bincount(rows, alike) + 1e-4))[rows]

    slopes[chosen] += surprises[goes, ranks[chosen]]
    return slopes - chances * np.bincount(rows, slopes)[rows]


def sigmoid(scores):
    return 0.5 + 0.5 * np.tanh(scores / 2)
