#!/bin/sh
# Renders the pictures of the examples that the welcome page shows. Needs ImageMagick.
set -eu
cd "$(dirname "$0")/.."
editor=${1:-bin/fio-editor}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# picture FILE CROP RENDER-FLAGS...
picture() {
	file=$1 name=${1%%[./]*} crop=$2
	shift 2
	"$editor" render "examples/$file" --game -o "$work/$name.png" "$@"
	convert "$work/$name.png" -background '#1f2a3c' -flatten -crop "$crop" +repage \
		-resize 320x200 -colors 255 -strip "PNG8:internal/content/samples/pictures/$name.png"
}

picture village.fio 480x300+150+50 --view map
picture cliffs.fio 400x250+360+50 --view map
picture orchard.fio 320x200+20+110 --view map
picture undercroft/gate.fio 320x200+300+66 --view map
picture hills.fio 576x360+64+10 --view map
picture keep.fio 960x600+0+0 --view 3d --mode lit --size 960x600 --eye 0,-800,60,90,8
picture outpost.fio 640x400+90+50 --view 3d --mode lit --size 960x600 --eye 1216,-3392,-60,114,3
