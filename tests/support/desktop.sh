# Sourced by the tests of the real window: a private X server, and waiting on what the game reports
# instead of on the clock.
set -euo pipefail
trap 'kill $(jobs -p) 2>/dev/null; wait' EXIT
rm -f display
mkfifo display
Xvfb -displayfd 3 -screen 0 800x600x24 -nolisten tcp -noreset 3>display 2>xvfb.log &
read -r number <display
export DISPLAY=:$number SDL_AUDIODRIVER=dummy

# The last whole line of the trace.
state() {
    tail -n 2 trace | head -n 1
}

# await PYTHON: returns once the expression, over the fields of the trace, is true.
await() {
    python3 - "$1" "$game" <<'PYTHON'
import json, os, sys, time

state = None
deadline = time.monotonic() + 300
while time.monotonic() < deadline and os.path.exists(f"/proc/{sys.argv[2]}/exe"):
    with open("trace") as trace:
        lines = trace.read().split("\n")[:-1]
    if lines and eval(sys.argv[1], state := json.loads(lines[-1])):
        sys.exit()
    time.sleep(0.05)
sys.exit(f"never saw {sys.argv[1]}; the last state was {state and lines[-1]}")
PYTHON
}

await_ticks() {
    await "ticks >= $(state | grep -oP '"ticks": ?\K\d+') + $1"
}

# open_window ARGUMENT...: opens the game and gives it the keyboard. It reports into report.json.
open_window() {
    : >trace
    saltplay "$@" --size 160x90 --preset low --fps 30 --trace trace --json >report.json &
    game=$!
    await "len(open('trace').readlines()) > 1"
    xdotool search --name '^Saltworks$' windowfocus --sync
    await "len(open('trace').readlines()) > $(wc -l <trace) + 10"
}

# The same, past the title screen.
start() {
    open_window "$@" --screen play
}

# By the pause menu, whose last choice it is.
quit() {
    xdotool key Escape Up Return
    wait $game
}
