"""Trains the network that tells speech from music and noise. From this folder: python -m training.voice SOUNDS"""

import argparse
import random
from dataclasses import dataclass
from pathlib import Path

import soundfile
import torch
from torch import Tensor, nn
from torch.nn import functional

from . import export
from .muon import Muon
from .stage import Stage

BANDS = 64
#: In spectra, of which there are 50 a second: the length of a lesson, and what one answer covers.
LESSON, STRIDE = 128, 8
BATCH = 32


@dataclass(frozen=True)
class Source:
    """Up to `files` recordings in the folders of unpacked Debian packages."""

    pattern: str
    files: int
    is_held_out: bool = False


SPEECH = [
    *(Source(f"asterisk-core-sounds-{language}-wav/**/*-*-*.wav", 50) for language in ("en", "es", "fr", "ru")),
    *(Source(f"fillets-ng-data-{language}/**/*.ogg", 300) for language in ("cs", "nl")),
    Source("tuxpaint-stamps-default/**/*_desc*.ogg", 900),
    Source("ktuberling-data/**/*.ogg", 300),
    Source("asterisk-core-sounds-it-wav/**/*-*-*.wav", 60, is_held_out=True),
]
MUSIC = [
    *(Source(f"{name}/**/*.ogg", 16) for name in ("singularity-music", "drascula-music", "fretsonfire-songs-*")),
    *(
        Source(f"{name}/**/music/**/*.ogg", 16)
        for name in ("fillets-ng-data", "colobot-*", "hyperrogue-*", "lincity-*")
    ),
    Source("asterisk-moh-opsound-wav/**/*.wav", 5),
    Source("xmoto-data/**/*.ogg", 8, is_held_out=True),
]
NOISE = [
    *(Source(f"{name}/**/*.wav", 140) for name in ("colobot-common-sounds", "lincity-ng-data")),
    *(Source(f"tuxpaint-*/**/{kind}/**/*[!_]??.ogg", 150) for kind in ("animals", "vehicles", "household", "hobbies")),
    Source("frozen-bubble-data/**/*.ogg", 30, is_held_out=True),
]


def spectra(samples: Tensor, rate: float) -> Tensor:
    """The power in each band, as `VoiceMeter.swift` measures it: bins of 31.25 Hz up to 1 kHz, then threes to 4 kHz."""
    length = 8 * round(rate * 0.032 / 8)
    frames = functional.pad(samples, (length, length)).unfold(0, length, length * 5 // 8)
    power = (torch.fft.rfft(frames * torch.hann_window(length))[:, :130] / length).abs().square()
    power = functional.pad(power, (0, 130 - power.shape[1]))
    return torch.cat([power[:, 2:34], power[:, 34:].unflatten(1, (32, 3)).sum(2)], 1)


def evened(power: Tensor) -> Tensor:
    """With soft and loud syllables brought closer, as a broadcaster's compressor brings them."""
    level = functional.avg_pool1d(power.sum(1)[None], 5, 1, 2)[0]
    return power / (level[:, None] + level.max() / 100 + 1e-12) ** random.uniform(0.4, 0.9)


def tune() -> Tensor:
    """A few bare notes or beeps, which come and go as syllables do. Recorded music seldom has them alone."""
    rate, overtones = 8000, torch.arange(1, random.randint(2, 14))[:, None]
    time = torch.arange(round(random.uniform(0.1, 0.6) * rate)) / rate
    timbre = torch.rand(overtones.shape) / overtones ** random.uniform(0, 2) * (-random.uniform(0, 14) * time).exp()
    notes = random.uniform(80, 500) * 2 ** (torch.randint(13, (8, 1, 1)) / 12) * overtones
    power = spectra((timbre * (notes < rate / 2) * (2 * torch.pi * notes * time).sin()).sum(1).flatten(), rate)
    return power / power.sum(1).quantile(0.8)


def recordings(folder: Path, sources: list[Source], is_held_out: bool, is_speech: bool = False) -> Tensor:
    """One after another, each at about the same level and at a pitch of its own, without silence at its ends."""
    parts = []
    for source in (source for source in sources if source.is_held_out == is_held_out):
        files = sorted(f for f in folder.glob(source.pattern) if f.is_file() and (is_speech or "_desc" not in f.name))
        if not files:
            raise SystemExit(f"There is nothing at {folder / source.pattern}.")
        for file in random.sample(files, min(len(files), source.files)):
            with soundfile.SoundFile(file) as sound:
                sound.seek(max(0, sound.frames // 2 - 20 * sound.samplerate))
                samples = torch.from_numpy(sound.read(40 * sound.samplerate, "float32", always_2d=True)).mean(1)
                power = spectra(samples, sound.samplerate * random.uniform(0.85, 1.2))
            power = evened(power) if is_speech and random.random() < 0.5 else power
            level = power.sum(1)
            if len(heard := (level > level.max() / 300).nonzero()) > 5:
                parts.append(power[heard[0] : heard[-1] + random.randint(1, 6)] / level[heard].quantile(0.8))
    random.shuffle(parts)
    return torch.cat(parts)


def decibels(low: float, high: float) -> Tensor:
    return 10 ** (torch.empty(BATCH, 1, 1).uniform_(low, high) / 10)


def sometimes(chance: float) -> Tensor:
    return (torch.rand(BATCH, 1, 1) < chance).float()


def tone(spread: float) -> Tensor:
    """Another microphone for each lesson."""
    return functional.interpolate(spread * torch.randn(BATCH, 1, 6), BANDS, mode="linear").exp()


def excerpts(sound: Tensor) -> Tensor:
    return sound[torch.randint(len(sound) - LESSON, (BATCH, 1)) + torch.arange(LESSON)] * tone(0.9)


def speckle() -> Tensor:
    """The power of noise varies by chance, and less in the bands that add three bins."""
    chance = -torch.rand(BATCH, LESSON, BANDS).clamp(min=1e-6).log()
    return 1 + (chance - 1) * torch.tensor([1.0, 0.7]).repeat_interleave(BANDS // 2)


class Sounds:
    def __init__(self, folder: Path, is_held_out: bool) -> None:
        self.speech = recordings(folder, SPEECH, is_held_out, is_speech=True)
        self.music, self.noise = recordings(folder, MUSIC, is_held_out), recordings(folder, NOISE, is_held_out)
        if not is_held_out:
            self.music = torch.cat([self.music, *(tune() for _ in range(200))])

    def lesson(self) -> tuple[Tensor, Tensor]:
        """Mixtures in rooms of all kinds, and where each has speech."""
        time = torch.arange(LESSON)
        start, end = torch.randint(-LESSON, LESSON, (2, BATCH, 1, 1))
        has_speech = sometimes(0.6)
        speech = excerpts(self.speech) * has_speech * (time[:, None] >= start) * (time[:, None] < LESSON + end)
        is_heard = functional.max_pool1d((speech.sum(2) > 0.02).float(), 11, 1, 5)
        others = excerpts(self.music) * sometimes(0.6) + excerpts(self.noise) * sometimes(0.4) * decibels(-10, 0)
        direct = speech + others * torch.where(has_speech > 0, decibels(-22, 0), 1)
        delays = time[:, None] - time
        tails = (-delays.abs() / torch.empty(BATCH, 1, 1).uniform_(1, 6)).exp() * (delays > 0)
        echo = tails @ direct * decibels(-22, -5) * sometimes(0.6)
        hiss = tone(1.2) * torch.linspace(1.5, -1.5, BANDS).exp() / BANDS * decibels(-45, -7)
        mixture = (direct + (echo + hiss) * speckle()) * decibels(-62, -15)
        return mixture, functional.avg_pool1d(is_heard, STRIDE)


class Listener(nn.Module):
    """`VoiceMeter.swift` is its twin."""

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            *(Stage(4, 16, 3), Stage(16, 32, 1, folds=True), Stage(32, 32, 3), Stage(32, 32, 1, folds=True)),
            *(Stage(32, 32, 3) for _ in range(4)),
        )
        self.output = nn.Linear(32 * BANDS // STRIDE, 1)

    def forward(self, power: Tensor) -> Tensor:
        cells = functional.pixel_unshuffle(((power + 1e-11).log10() + 7)[:, None] / 2, 2)
        hidden = self.body(cells.contiguous(memory_format=torch.channels_last))
        return self.output(hidden.permute(0, 2, 3, 1).flatten(2))[..., 0]

    def tensors(self) -> dict[str, Tensor]:
        return Stage.tensors(self.body) | {"output.weight": self.output.weight, "output.bias": self.output.bias}


def train(sounds: Sounds, steps: int) -> Listener:
    listener = Listener().to(memory_format=torch.channels_last)
    optimiser = Muon(listener, listener.body, steps, rate=0.02, decay=0.05)
    for _ in range(steps):
        power, truth = sounds.lesson()
        optimiser.lower(functional.binary_cross_entropy_with_logits(listener(power), truth))
    return listener.eval()


@torch.no_grad()
def report(listener: Listener, sounds: Sounds) -> None:
    lessons = [sounds.lesson() for _ in range(30)]
    heard, truth = torch.cat([listener(power) > 0 for power, _ in lessons]), torch.cat([t for _, t in lessons])
    print(f"mixtures: {heard[truth == 1].float().mean():.3f} of speech is found")
    for name, sound in (("music", sounds.music), ("noise", sounds.noise)):
        taken = listener(sound[None, : len(sound) // STRIDE * STRIDE] / 1000) > 0
        print(f"{name}, {len(sound) // 50} s: {taken.float().mean():.3f} taken for speech")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.voice", description=__doc__)
    parser.add_argument("sounds", type=Path, help="the folder that docs/model-card.md describes")
    parser.add_argument("--output", type=Path, default=Path(__file__).parents[2] / "Heads/voice.safetensors")
    parser.add_argument("--steps", type=int, default=1200)
    chosen = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(1)
    random.seed(1)
    sounds = Sounds(chosen.sounds, is_held_out=False)
    print(*(f"{name} {len(sound) // 3000} min" for name, sound in vars(sounds).items()), flush=True)
    listener = train(sounds, chosen.steps)
    export.write_network(listener.tensors(), chosen.output)
    report(listener, Sounds(chosen.sounds, is_held_out=True))


if __name__ == "__main__":
    main()
