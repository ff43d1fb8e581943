"""Scores `slideshow --on-beat` on music whose beats are known, beside aubio's beat tracker.

Each NAME.wav of a folder needs a NAME.beats, with a line for each beat: its seconds, and its number in its bar.
"""

import argparse
import json
import statistics
import subprocess
import tempfile
import wave
from pathlib import Path

TOLERANCE: float = 0.05
SECONDS_A_PHOTO: float = 4
GREY_BMP: bytes = b"BM" + b"".join(n.to_bytes(4, "little") for n in (30, 0, 26, 12, 0x10001, 0x180001, 0x808080))


def our_changes(rostrum: str, music: Path, count: int, folder: Path) -> list[float]:
    """The seconds at which a film of plain photos cuts from one to the next."""
    photo, track = folder / "grey.bmp", folder / "film.json"
    photo.write_bytes(GREY_BMP)
    options = f"--on-beat --transition cut --duration {SECONDS_A_PHOTO} --move hold --engine classic --overwrite"
    command = [rostrum, "slideshow", *[str(photo)] * count, *options.split(), "--music", str(music), "-o", str(track)]
    subprocess.run(command, check=True, capture_output=True)
    lengths = [clip["duration"] for clip in json.loads(track.read_text())["clips"]]
    return [round(30 * sum(lengths[:index])) / 30 for index in range(1, count)]


def aubio_changes(music: Path, count: int) -> list[float]:
    """The same when each photo ends on the nearest of aubio's beats."""
    printed = subprocess.run(["aubiotrack", "-i", str(music)], check=True, capture_output=True, text=True).stdout
    beats = [float(line) for line in printed.split()]
    changes = [0.0]
    for _ in range(1, count):
        wanted = changes[-1] + SECONDS_A_PHOTO
        near = [(abs(beat - wanted), beat) for beat in beats if abs(beat - wanted) < SECONDS_A_PHOTO / 2]
        changes.append(min(near)[1] if near else wanted)
    return [round(30 * change) / 30 for change in changes[1:]]


def shares(changes: list[float], beats: list[tuple[float, int]]) -> tuple[float, float]:
    """The shares of the changes that fall on a beat, and on the first of a bar."""
    within = [change for change in changes if change < beats[-1][0]]
    hits = [number for change in within for time, number in beats if abs(time - change) <= TOLERANCE]
    return len(hits) / len(within), hits.count(1) / len(within)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rostrum")
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    rows: list[tuple[float, ...]] = []
    print(f"{'':40} ours: beat  bar  aubio: beat  bar")
    for music in sorted(arguments.folder.glob("*.wav")):
        lines = map(str.split, music.with_suffix(".beats").read_text().splitlines())
        beats = [(float(time), int(number)) for time, number in lines]
        with wave.open(str(music)) as sound:
            count = int(sound.getnframes() / sound.getframerate() / SECONDS_A_PHOTO)
        with tempfile.TemporaryDirectory() as folder:
            ours = our_changes(arguments.rostrum, music, count, Path(folder))
        rows.append(shares(ours, beats) + shares(aubio_changes(music, count), beats))
        print("{:40.40} {:10.2f} {:4.2f} {:12.2f} {:4.2f}".format(music.stem, *rows[-1]), flush=True)
    print("{:40} {:10.2f} {:4.2f} {:12.2f} {:4.2f}".format("mean", *map(statistics.mean, zip(*rows, strict=True))))


if __name__ == "__main__":
    main()
