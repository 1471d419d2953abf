# Sourced after desktop.sh: a window manager, and what the screen really shows.
rm -f managed
echo '<openbox_config xmlns="http://openbox.org/3.4/rc"/>' >openbox.xml
openbox --sm-disable --config-file "$PWD/openbox.xml" --startup "touch '$PWD/managed'" \
    >openbox.log 2>&1 &

# eventually COMMAND...: returns once it succeeds.
eventually() {
    local deadline=$((SECONDS + 120))
    until "$@"; do
        [ $SECONDS -lt $deadline ] || { echo "never true: $*" >&2 && return 1; }
        sleep 0.05
    done
}
eventually test -e managed

# launch ARGUMENT...: opens the game with the mock display, as $game in $window.
launch() {
    begin "$@"
    # The frames take half a second to fade in, and at least four of them.
    await_frames 5
    sleep 0.5
    await_frames 1
}

# The same, but it returns while the level may still be loading.
begin() {
    : >trace
    : >display.log
    LD_PRELOAD=$mock_display ASAN_OPTIONS=verify_asan_link_order=0:${ASAN_OPTIONS:-} \
        saltplay "$@" --trace trace ${report---json} >report.json &
    game=$!
    eventually grep -q swap display.log
    window=$(xdotool search --name '^Saltworks$')
    xdotool windowactivate --sync "$window"
}

await_frames() {
    await "len(open('trace').readlines()) >= $(wc -l <trace) + $1"
}

# As its close button would.
close() {
    kill -TERM $game
    wait $game
}

has_size() {
    [[ $(xdotool getwindowgeometry "$window") == *"Geometry: $1" ]]
}

# grab SIZE NAME: once the window has that size, saves its pixels as NAME.xwd.
grab() {
    eventually has_size "$1"
    await_frames 4
    xwd -silent -nobdrs -id "$window" -out "$2.xwd"
}

swaps() {
    grep -c swap display.log
}

# Whether the game goes through some frames without showing one.
idles() {
    local before
    before=$(swaps)
    await_frames 5
    [ "$(swaps)" = "$before" ]
}

draws() {
    ! idles
}
