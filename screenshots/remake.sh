#!/usr/bin/env bash
# Remakes the manual's pictures: the window, and each template from above with a part at three times the size.
# It needs a graphics driver, and ImageMagick for cropping and for JPEG.
set -euo pipefail
cd "$(dirname "$0")"
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
landbrush() { cargo run --quiet --release -- "$@" >/dev/null; }

landbrush new "$scratch/road.xml" --template alpine
road=$(printf '<point x="%s" y="%s"/>' 864.7 193.3 863.1 189.6 860.5 185.4 857.6 182.7 853.3 180 849 177.5 843.7 174.8 839.1 170.9 836.1 167)
sed -i "s|</equislandscape>|<path terrain=\"Road\" width=\"6\" maxgrade=\"12\">$road</path>&|" "$scratch/road.xml"
cargo run --quiet --release --example screenshots -- . "$scratch/road.xml"
while read -r template corner; do
    landbrush new "$scratch/$template.xml" --template "$template"
    landbrush render "$scratch/$template.xml" "$scratch/large.png" --size 3073
    landbrush render "$scratch/$template.xml" "$scratch/whole.png"
    convert "$scratch/whole.png" -quality 88 "$template.jpg"
    [ -z "$corner" ] || convert "$scratch/large.png" -crop "1025x1025$corner" -quality 88 "$template-close.jpg"
done <<END
island +900+700
alpine +1100+350
desert +350+600
continent
arena
classic
END
