#!/bin/sh
# Makes the samples here, with ffmpeg, lame, oggenc and flac. Each lasts 1 s, and has a burst of 1500 Hz from 0.25 s
# and from 0.75 s. In stereo, the right channel is half as loud.
set -eu
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
burst='cos(2*PI*1500*mod(t+0.25,0.5))*exp(-200*mod(t+0.25,0.5))'
clicks() { # rate, channels, bits
  levels="0.8*$burst"
  [ "$2" = 1 ] || levels="$levels|0.4*$burst"
  ffmpeg -v error -y -f lavfi -i "aevalsrc='$levels':s=$1:d=1" -c:a "pcm_s$3le" -bitexact "$work/in.wav"
}
ffmpeg -v error -f lavfi -i testsrc=s=32x32 -frames 1 "$work/cover.jpg"

clicks 44100 2 16
lame --quiet -V7 --tt Clicks --ti "$work/cover.jpg" "$work/in.wav" vbr-cover.mp3
lame --quiet -t -b 48 --resample 44.1 "$work/in.wav" no-summary.mp3
oggenc -Q -q0 "$work/in.wav" -o stereo.ogg
flac -s -f --no-padding --picture "$work/cover.jpg" "$work/in.wav" -o cover.flac
ffmpeg -v error -y -i "$work/in.wav" -t 0.1 -b:a 16k refused.opus
ffmpeg -v error -y -i "$work/in.wav" -t 0.1 -b:a 16k refused.m4a
ffmpeg -v error -y -i "$work/in.wav" -t 0.1 -b:a 16k refused.aac
clicks 48000 1 16
ffmpeg -v error -y -i "$work/in.wav" -b:a 48k mono-48k.mp3
clicks 22050 1 16
lame --quiet -b 32 --resample 22.05 "$work/in.wav" mono-22k.mp3
clicks 8000 1 16
lame --quiet -b 8 "$work/in.wav" refused-8k.mp3
oggenc -Q -q0 "$work/in.wav" -o mono-8k.ogg
clicks 96000 1 24
flac -s -f --no-padding "$work/in.wav" -o mono-96k-24.flac
