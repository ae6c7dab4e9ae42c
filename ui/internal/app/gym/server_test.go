package gym

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"drone-sim/ui/internal/app/gym/watch"
)

const greeting = "drone-sim gym 1\n"

// message returns the bytes of a request or a reply.
func message(word, text string, arrays ...any) []byte {
	var data []byte
	for _, array := range arrays {
		data, _ = binary.Append(data, binary.LittleEndian, array)
	}
	sizes := []uint32{uint32(len(word)), uint32(len(text)), uint32(len(data))}
	header, _ := binary.Append(nil, binary.LittleEndian, sizes)
	return slices.Concat(header, []byte(word), []byte(text), data)
}

// converse serves some bytes, and returns the replies. They have the layout of requests.
func converse(t *testing.T, requests ...[]byte) ([]request, error) {
	t.Helper()
	var out bytes.Buffer
	ended := Serve(bytes.NewReader(slices.Concat(requests...)), &out, watch.Desktop{})
	if got := string(out.Next(len(greeting))); got != greeting {
		t.Fatalf("the greeting is %q", got)
	}
	var replies []request
	for out.Len() > 0 {
		var r request
		if err := r.read(&out); err != nil {
			t.Fatalf("reply %d: %v", len(replies), err)
		}
		replies = append(replies, r)
	}
	return replies, ended
}

func TestTheServerGoesOnAfterARefusalAndEndsWithItsInput(t *testing.T) {
	replies, err := converse(t, message("fly", ""), message("ping", ""))
	if err != nil || len(replies) != 2 {
		t.Fatalf("%d replies, error %v", len(replies), err)
	}
	if string(replies[0].word) != "refused" || !strings.Contains(string(replies[0].json), "fly") {
		t.Errorf("an unknown request got %s %s", replies[0].word, replies[0].json)
	}
	if string(replies[1].word) != "ok" || len(replies[1].json) != 0 {
		t.Errorf("a ping got %s %s", replies[1].word, replies[1].json)
	}
}

func TestARequestThatIsCutShortIsNotCarriedOut(t *testing.T) {
	whole := message("ping", "{}", []float64{1})
	for size := 1; size < len(whole); size++ {
		replies, err := converse(t, whole[:size])
		if len(replies) != 0 || !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("with %d bytes: %d replies, error %v", size, len(replies), err)
		}
	}
}

func TestAPartPastItsLimitIsRefusedFromTheHeader(t *testing.T) {
	for _, sizes := range [][]uint32{{longestWord + 1, 0, 0}, {4, longestJSON + 1, 0}, {4, 0, longestArrays + 1}} {
		header, _ := binary.Append(nil, binary.LittleEndian, sizes)
		if _, err := converse(t, header); err == nil || !strings.Contains(err.Error(), "limits") {
			t.Errorf("%v: error %v", sizes, err)
		}
	}
}

func FuzzServe(f *testing.F) {
	made := message("batch.make", `{"task": "QuadX-Hover-v4", "options": {}, "num_envs": 1, "autoreset_mode": "NextStep",
		"render_resolution": [2, 2], "render_shading": "flat"}`)
	reset := message("batch.reset", "", true, true, uint64(1))
	f.Add(slices.Concat(reset, message("batch.step", "", make([]float64, 4))))
	f.Add(message("batch.picture", `{"index": 0}`))
	f.Fuzz(func(t *testing.T, requests []byte) {
		if bytes.Contains(bytes.ToLower(requests), []byte("window")) {
			t.Skip("there is no desktop")
		}
		if replies, _ := converse(t, made, requests); len(replies) == 0 || string(replies[0].word) != "ok" {
			t.Error("what follows a request has spoilt its reply")
		}
	})
}
