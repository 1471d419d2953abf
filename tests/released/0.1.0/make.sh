#!/usr/bin/env bash
# How the files beside this one were made, with version 0.1.0 of both programs on the PATH.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
cd "$(mktemp -d)"
export XDG_CONFIG_HOME=$PWD/config XDG_DATA_HOME=$PWD/data

saltbake build "$here/recipe/dock.toml" --quality low -o dock
saltbake build "$here/recipe/night.toml" --quality low -o night
tar --sort=name --owner=0 --group=0 --mtime=@0 -c dock night | xz -9 >"$here/caches.tar.xz"

# The bot wins each game.
saltplay dock --no-render --autoplay --difficulty hard --record "$here/dock.replay" --json
saltplay night --no-render --autoplay --record "$here/night.replay" --json

# In a window: no setting has its default, and one is changed in the menu so that saltplay writes
# the file. Then two shots are fired and a relay is cut.
mkdir -p config/saltworks
cat >config/saltworks/settings.json <<'JSON'
{"format": 1, "quality": "low", "fullscreen": true, "field_of_view": 90, "motion_blur": false,
 "camera_shake": false, "lightning_flashes": false, "mouse_sensitivity": 150,
 "stick_sensitivity": 60, "invert_look": true, "master_volume": 80, "effects_volume": 70,
 "music_volume": 20, "keys": {"use": ["F", "Mouse 4"], "jump": ["J", ""]}}
JSON
source "$here/../../support/desktop.sh"
open_window dock --screen settings
xdotool key Right Escape
await "screen != 'settings'"
until grep -q medium config/saltworks/settings.json; do sleep 0.1; done
kill "$game" && wait "$game"
mv config/saltworks/settings.json "$here"

start dock --difficulty easy
for shots in 1 2; do
    xdotool click 1
    await "shots == $shots"
    await_ticks 20
done
xdotool keydown e
await "relays_cut == 1"
xdotool keyup e
quit
cp -r data/saltworks/checkpoints "$here"
