"""A network with one hidden layer and one output, trained by Adam.

Steps are taken as if the inputs were centred and scaled. Without that, inputs that are never
negative drive every unit into its straight part, and the network ends up linear.
"""

import numpy as np


class Network:
    def __init__(self, sample, hidden, rng):
        """`sample` is rows of typical inputs."""
        self._centre, self._scale = sample.mean(0), 1 / (sample.std(0)[:, None] + 0.1)
        inputs = sample.shape[1]
        self._weights = rng.normal(0, inputs**-0.5, (inputs, hidden)).astype(np.float32)
        self._biases = np.full(hidden, -0.2, np.float32)
        self.outputs = np.resize(np.float32([0.2, -0.2]), hidden)
        self._moments = [(np.zeros_like(part), np.zeros_like(part)) for part in self._parts()]
        self._steps = 0

    @property
    def weights(self):
        return self._weights * self._scale

    @property
    def biases(self):
        return self._biases - self._centre @ self.weights

    def load(self, units):
        """Take a row for each hidden unit: its output weight, its bias, and its weights."""
        self.outputs[:] = units[:, 0]
        self._weights[:] = units[:, 2:].T / self._scale
        self._biases[:] = units[:, 1] + self._centre @ self.weights

    def __call__(self, inputs):
        """Each row's score, and the hidden layer that `climb` needs."""
        hidden = inputs @ self.weights
        hidden += self.biases
        np.maximum(hidden, 0, out=hidden)
        return hidden @ self.outputs, hidden

    def climb(self, inputs, hidden, slopes, rate):
        """One step up an objective whose slope by each row's score is `slopes`."""
        back = (hidden > 0) * slopes[:, None]
        by_bias = back.sum(0) * self.outputs
        by_weight = inputs.T @ back * self.outputs - np.outer(self._centre, by_bias)
        gradients = by_weight, by_bias, slopes @ hidden
        self._steps += 1
        rate *= (1 - 0.99**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for part, slope, (mean, power) in zip(self._parts(), gradients, self._moments, strict=True):
            mean += 0.1 * (slope - mean)
            power += 0.01 * (slope * slope - power)
            part += rate * mean / (np.sqrt(power) + 1e-6)

    def _parts(self):
        return self._weights, self._biases, self.outputs
