package take

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"drone-sim/sim"
)

const releasedTake = "../../testdata/take-v1.take"

// recordAt returns the payload of the record of a sound file that has a byte, or nil for the first line.
func recordAt(file []byte, at int) (payload []byte) {
	for start := len(firstLine); start <= at; start += frameSize + len(payload) {
		payload = file[start+frameSize:][:binary.LittleEndian.Uint32(file[start:])]
	}
	return payload
}

// checkFlip flips a bit, and expects a take that lacks only the block with that bit, and a notice of its times.
func checkFlip(t rapid.TB, file []byte, bit int) {
	want, _, _ := parse("a.take", file)
	said := "no time is missing"
	if payload := recordAt(file, bit/8); len(payload) > 0 && payload[0] == blockRecord {
		track := &want.tracks[payload[1]]
		at := slices.IndexFunc(track.blocks, func(b block) bool { return &b.data[0] == &payload[blockStart] })
		said = timesWithout(want, track.blocks, at)
		track.blocks = slices.Delete(track.blocks, at, at+1)
	}
	damaged := bytes.Clone(file)
	damaged[bit/8] ^= 1 << (bit % 8)
	got, notice, err := parse("a.take", damaged)
	if err != nil || !reflect.DeepEqual(got, want) || !strings.Contains(notice, said) {
		t.Fatalf("bit %d of byte %d: error %v, notice %q, want %q and all other blocks", bit%8, bit/8, err, notice, said)
	}
}

// timesWithout returns how a notice tells the loss of one block of a track.
func timesWithout(t *Take, blocks []block, at int) string {
	from, to := t.Span()
	if at > 0 {
		from = float64(blocks[at-1].last) / ticksPerSecond
	}
	if at+1 < len(blocks) {
		to = float64(blocks[at+1].first) / ticksPerSecond
	} else if t.Drones() == 1 {
		return fmt.Sprintf("first %.1f s play", from)
	}
	return fmt.Sprintf("Lost: %.3f to %.3f s", from, to)
}

func TestAnyFlippedBitOfTheReleasedTakeLosesOnlyItsBlock(t *testing.T) {
	file := must(os.ReadFile(releasedTake))
	for bit := range 8 * len(file) {
		checkFlip(t, file, bit)
	}
}

func TestAFlippedBitOfALongTakeLosesOnlyItsBlock(t *testing.T) {
	fleet := filepath.Join(t.TempDir(), "fleet.take")
	w, deck := world(func(s *sim.Settings) { s.Fleet.Count = 3 })
	record(fleet, w, deck, 20, func() {})
	saved := filepath.Join(t.TempDir(), "saved.take") // drone by drone, where a recording goes second by second
	check(opened(fleet).Save(saved))
	for _, path := range []string{flight(t, 600), fleet, saved} {
		file := must(os.ReadFile(path))
		rapid.Check(t, func(t *rapid.T) { checkFlip(t, file, rapid.IntRange(0, 8*len(file)-1).Draw(t, "bit")) })
	}
}

func TestATakeIsKnownWithAnyBitOfItsFirstLineFlipped(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a")
	for bit := range 8 * len(firstLine) {
		file := must(os.ReadFile(releasedTake))
		file[bit/8] ^= 1 << (bit % 8)
		check(os.WriteFile(path, file, 0o600))
		if _, notice, err := Open(path); err != nil || notice == "" {
			t.Errorf("bit %d: notice %q, error %v", bit, notice, err)
		}
	}
}

func TestATakeOfANewerFormatIsRefused(t *testing.T) {
	for _, number := range []string{"2", "4", "10"} {
		file := bytes.Replace(must(os.ReadFile(releasedTake)), []byte("take 1"), []byte("take "+number), 1)
		if _, _, err := parse("a.take", file); err == nil || !strings.Contains(err.Error(), "newer") {
			t.Errorf("format %s: error %v", number, err)
		}
	}
}

func TestALostHeaderCostsOnlyTheNamesAndTheTimecode(t *testing.T) {
	file := must(os.ReadFile(releasedTake))
	clear(file[len(firstLine):][:20])
	got, notice, err := parse("a.take", file)
	if err != nil || !reflect.DeepEqual(got.tracks, opened(releasedTake).tracks) ||
		!strings.Contains(notice, "Lost: the names and the timecode.") {
		t.Errorf("notice %q, error %v", notice, err)
	}
}

func TestDronesKeepTheirNumbersWhenOneLosesItsOnlyBlock(t *testing.T) {
	short := opened(releasedTake)
	for i := range short.tracks {
		short.tracks[i].blocks = short.tracks[i].blocks[:1]
	}
	path := filepath.Join(t.TempDir(), "a.take")
	check(short.Save(path))
	file := must(os.ReadFile(path))
	file[bytes.Index(file, short.tracks[0].blocks[0].data)] ^= 1
	got, notice, err := parse("a.take", file)
	if err != nil || got.Drones() != 2 || !reflect.DeepEqual(got.tracks[1], short.tracks[1]) ||
		!strings.Contains(notice, "of Drone 1") {
		t.Fatalf("notice %q, error %v", notice, err)
	}
	checkFinite(t, got)
}

// withJunk returns the released take with junk before its blocks, in which every ninth byte starts like the record
// of a block of some length.
func withJunk(size int, length uint32) []byte {
	file := must(os.ReadFile(releasedTake))
	at := len(firstLine) + frameSize + len(recordAt(file, len(firstLine)))
	lure := append(binary.LittleEndian.AppendUint32(nil, length), 1, 1, 1, 1, blockRecord)
	return slices.Concat(file[:at], bytes.Repeat(lure, size/len(lure)), file[at:])
}

// A reader that summed each length that it is told would go through terabytes here.
func TestAllBlocksAreFoundBehindMegabytesOfJunk(t *testing.T) {
	got, notice, err := parse("a.take", withJunk(16<<20, 8<<20))
	if err != nil || !reflect.DeepEqual(got, opened(releasedTake)) || !strings.Contains(notice, "damaged") {
		t.Errorf("notice %q, error %v", notice, err)
	}
}

func BenchmarkJunk(b *testing.B) {
	for _, megabytes := range []int{1, 16} {
		b.Run(fmt.Sprint(megabytes, "MB"), func(b *testing.B) {
			file := withJunk(megabytes<<20, largestBlock)
			b.SetBytes(int64(len(file)))
			for b.Loop() {
				_, _, _ = parse("a.take", file)
			}
		})
	}
}
