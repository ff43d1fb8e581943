"""Sends a long broadcast through `rostrum reframe --live` in real time, and measures what comes out.

    python3 samples/bench_live.py ROSTRUM CLIP [--minutes 30] [--delay 2]

The clip is looped at 720p and 30 frames a second, with a white frame and a beep every ten seconds. Linux only.
"""

import argparse
import json
import re
import subprocess
import tempfile
import threading
import time
from pathlib import Path
from typing import IO

RATE = 30
PERIOD = 10
PACKET = 188
# A transport packet that starts a picture, on the stream that FFmpeg numbers first.
PICTURE_START = b"\x47\x41\x00"


def ffmpeg(*arguments: str | Path) -> str:
    command = ["ffmpeg", "-nostdin", "-hide_banner", *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stderr


def broadcast(clip: Path, seconds: int, folder: Path) -> Path:
    loop, whole = folder / "loop.mp4", folder / "in.ts"
    flash = f"drawbox=c=white:t=fill:enable='eq(mod(n,{RATE * PERIOD}),{RATE})'"
    ffmpeg("-stream_loop", "-1", "-i", clip, "-an", "-vf", f"fps={RATE},scale=1280:720,setsar=1,{flash}",
           "-frames:v", str(3 * RATE * PERIOD), "-preset", "veryfast", "-g", str(2 * RATE), loop)
    beeps = f"aevalsrc='sin(6000*t)*between(mod(t,{PERIOD}),1,1.1)':s=48000:d={seconds}"
    ffmpeg("-stream_loop", "-1", "-i", loop, "-f", "lavfi", "-i", beeps, "-c:v", "copy", "-c:a", "aac",
           "-t", str(seconds), "-muxdelay", "0", whole)
    return whole


def send(source: Path, pipe: IO[bytes], due: list[float]) -> None:
    """Writes each picture at its time, and notes that time even if the reader has held the writing up."""
    start = time.monotonic()
    with source.open("rb") as file, pipe:
        while packet := file.read(PACKET):
            if packet.startswith(PICTURE_START):
                pipe.flush()
                due.append(start + len(due) / RATE)
                time.sleep(max(0, due[-1] - time.monotonic()))
            pipe.write(packet)


def resident_megabytes(process: int) -> int:
    return int(Path(f"/proc/{process}/status").read_text().split("VmRSS:")[1].split()[0]) // 1024


def lead_of_sound(video: Path, start: int) -> float:
    """The milliseconds by which the first beep after `start` comes before its white frame."""
    log = ffmpeg("-copyts", "-ss", str(start), "-t", str(PERIOD), "-i", video, "-vf", "negate,blackframe=95",
                 "-af", "silencedetect=d=0.2", "-f", "null", "-")
    flash, beep = re.findall(r" t:([\d.]+) ", log)[0], re.findall(r"silence_end: ([\d.]+)", log)[0]
    return round(1000 * (float(flash) - float(beep)), 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("rostrum")
    parser.add_argument("clip", type=Path)
    parser.add_argument("--minutes", type=int, default=30)
    parser.add_argument("--delay", default="2")
    args = parser.parse_args()
    seconds = 60 * args.minutes
    due: list[float] = []
    left: list[float] = []
    memory: list[int] = []
    with tempfile.TemporaryDirectory() as name:
        source, result = broadcast(args.clip, seconds, Path(name)), Path(name) / "out.ts"
        command = [args.rostrum, "reframe", "-", "--live", "--delay", args.delay, "--preset", "veryfast", "-o", "-"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as live, result.open("wb") as file:
            assert live.stdout
            threading.Thread(target=send, args=(source, live.stdin, due)).start()
            while packet := live.stdout.read(PACKET):
                file.write(packet)
                if packet.startswith(PICTURE_START):
                    left.append(time.monotonic())
                    if len(left) % (60 * RATE) == 30 * RATE:
                        memory.append(resident_megabytes(live.pid))
        waits = [out - sent for sent, out in zip(due, left)]
        figures = {
            "status": live.returncode,
            "frames_in": len(due),
            "frames_out": len(left),
            "median_wait": round(sorted(waits)[len(waits) // 2], 2),
            "longest_wait": round(max(waits), 2),
            "longest_wait_at": round(waits.index(max(waits)) / RATE, 1),
            "megabytes_each_minute": memory,
            "sound_lead_ms": [lead_of_sound(result, start) for start in (PERIOD - 3, seconds // 2 - 3, seconds - PERIOD - 3)],
        }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
