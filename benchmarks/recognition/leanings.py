"""Fits the vectors that make Parakeet lean towards one language, and towards short speech in rooms.

    python -m benchmarks.recognition.leanings VOICES [--languages en es fr]

It needs `pip install torch transformers`. The model's own weights do not change. Talk and noise
are fitted with the game's phrases, so that the model goes on writing whatever was said. The
reported part is never read. Empty the cache of results afterwards, and fit the judge again.
"""

import random
from itertools import count, islice

import torch
from safetensors.numpy import load_file, save_file
from transformers import AutoTokenizer, ParakeetForTDT
from transformers.loss.loss_tdt import tdt_loss

from gofish_voice.speech.recognizers.parakeet.network import LAYERS, LEANINGS, LOWER_LAYERS, WIDTH

from .cache import Results, options
from .fit import CREDIT
from .phrases import LANGUAGES
from .rows import transcribed
from .split import Part

PUBLISHED = "nvidia/parakeet-tdt-0.6b-v3"
STEPS = {"en": 200, "es": 130, "fr": 130}  # About one pass over each language's clips.
BATCH, CHECKED = 6, 48
STRIDE, SHRINK = 0.04, 0.05


class InEightBits(torch.autograd.Function):
    """A linear map and its slope in whole numbers, which takes half the time."""

    @staticmethod
    def forward(context, x, there, back):
        context.back = back
        return _product(x, there)

    @staticmethod
    def backward(context, slope):
        return _product(slope, context.back), None, None


def _packed(matrix):
    scales = matrix.abs().amax(1) / 127
    small = torch.quantize_per_channel(
        matrix.contiguous(), scales, 0 * scales.int(), 0, torch.qint8
    )
    return torch.ops.quantized.linear_prepack(small)


def _product(x, packed):
    sizes = x.abs().amax(-1, keepdim=True) + 1e-20
    return torch.ops.quantized.linear_dynamic(x / sizes, packed, True) * sizes


class Model:
    """Parakeet from the frames that the game's own recognizer describes a sound by."""

    def __init__(self, source):
        self.model = ParakeetForTDT.from_pretrained(source).eval().requires_grad_(False)
        self.tokenizer = AutoTokenizer.from_pretrained(source)
        for part in self.model.encoder.layers[LOWER_LAYERS:].modules():
            if isinstance(part, torch.nn.Linear):
                both = _packed(part.weight), _packed(part.weight.T)
                part.forward = lambda x, both=both: InEightBits.apply(x, *both)

    def loss(self, leaning, batch):
        """The mean of the negative log-probabilities of the batch's transcripts."""
        model, blank = self.model, self.model.config.blank_token_id
        x, lengths = _padded([torch.tensor(frames).float() for frames, _ in batch])
        written = (self.tokenizer.encode(text, add_special_tokens=False) for _, text in batch)
        pieces, counts = _padded([torch.tensor([blank, *each]) for each in written])
        present = torch.arange(x.shape[1]) < lengths[:, None]
        mask = (present[:, None] & present[:, :, None])[:, None]
        positions = model.encoder.encode_positions(x[:1]).expand(len(x), -1, -1)
        for layer, vector in zip(model.encoder.layers[LOWER_LAYERS:], leaning, strict=True):
            x = layer(x + vector, mask, positions)
        logits = model.joint(model.decoder(pieces)[:, None], model.encoder_projector(x)[:, :, None])
        scores = logits[..., : blank + 1], logits[..., blank + 1 :]
        moves = model.config.durations
        return tdt_loss(*scores, pieces[:, 1:], lengths, counts - 1, blank, moves, 0, "mean_batch")


def _padded(rows):
    return torch.nn.utils.rnn.pad_sequence(rows, True), torch.tensor([len(row) for row in rows])


def batches(examples, rng):
    """Of like lengths, so that little time goes on padding."""
    ordered = sorted(examples, key=lambda each: len(each[0]) + rng.uniform(0, 2))
    found = [ordered[at : at + BATCH] for at in range(0, len(ordered), BATCH)]
    return rng.sample(found, len(found))


def fit(model, examples, checked, steps):
    rng = random.Random(1)
    leaning = torch.zeros(LAYERS - LOWER_LAYERS, WIDTH, requires_grad=True)
    optimizer = torch.optim.AdamW([leaning], STRIDE, (0.8, 0.98), weight_decay=SHRINK)
    endless = (batch for _ in count() for batch in batches(examples, rng))
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, steps)

    def check():
        with torch.no_grad():
            total = sum(model.loss(leaning, each) * len(each) for each in batches(checked, rng))
        print(f"Loss on clips left out: {total / len(checked):.2f}", flush=True)

    check()
    for batch in islice(endless, steps):
        optimizer.zero_grad()
        model.loss(leaning, batch).backward()
        torch.nn.utils.clip_grad_norm_(leaning, 1)
        optimizer.step()
        schedule.step()
    check()
    return leaning.detach().half().numpy()


def main():
    parser = options(__doc__)
    parser.add_argument("--languages", nargs="+", choices=LANGUAGES, default=LANGUAGES)
    parser.add_argument("--published", default=PUBLISHED, help="or a folder of that model")
    args = parser.parse_args()
    results = Results(Part(args.voices, reported=False), args.cache, "parakeet", args.model)
    model = Model(args.published)
    for code in args.languages:
        clips = transcribed(results.part, code)
        random.Random(1).shuffle(clips)
        examples = [
            (found.frames, as_written(clip.case.words))
            for clip, found in zip(clips, results.frames(clips), strict=True)
            if found.frames.size
        ]
        leaning = fit(model, examples[CHECKED:], examples[:CHECKED], STEPS[code])
        save_file(load_file(LEANINGS) | {code: leaning}, LEANINGS, {"about": CREDIT})


def as_written(words):
    """The recordings' labels have no capitals or full stops, and Parakeet writes both."""
    return f"{words.capitalize()}." if words[-1:].isalpha() else words


if __name__ == "__main__":
    main()
