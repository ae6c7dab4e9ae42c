package camera

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"drone-sim/sim/files"
	"drone-sim/sim/take"
	"drone-sim/ui/internal/format/gltf"
)

// The limits of reading, all far above real files. docs/camera-files.md states them.
const (
	fileLimit     = 3 << 29   // bytes of the file, and again of the buffers that it names
	maxJSONValues = 4_000_000 // counted by their commas
	maxCameras    = 1000
	maxDepth      = 64         // of a camera among its parents
	maxKeys       = 1_000_000  // of one channel
	maxSteps      = 25_000_000 // keys that are read, and places of a camera or a parent that are worked out
)

// Extensions returns those of the files that [Open] reads.
func Extensions() []string { return []string{".glb", ".gltf"} }

// IsGLTF reports whether a file starts like binary glTF, or is named like glTF and starts like no other format of ours.
func IsGLTF(path string) bool {
	if format, err := files.Sniff(path); err != nil || format != files.OtherFormat {
		return false
	}
	if slices.Contains(Extensions(), strings.ToLower(filepath.Ext(path))) {
		return true
	}
	if !isRegular(path) { // looking into a pipe would use up its bytes
		return false
	}
	start, _ := files.Peek(path, len(gltf.Magic))
	return string(start) == gltf.Magic
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// Move is the cameras of a file.
type Move struct {
	Take    *take.Take // with a drone for each camera; those that move come first
	Notice  string     // of what a person should know; empty for nothing
	Shots   ShotNames
	Sources []string // the other files that it was read from
}

// Open reads a GLB or glTF file.
func Open(path string) (Move, error) {
	content, err := files.Read(path, fileLimit)
	if err != nil {
		return Move{}, err
	}
	return (&reader{path: path, stepsLeft: maxSteps}).read(content)
}

// reader is the part of a glTF document that gives cameras, and what has been read of it.
type reader struct {
	gltf.Document
	Asset   struct{ Version, Generator string }
	Cameras []struct {
		Perspective *struct{ YFOV, AspectRatio float64 }
	}
	Animations []animation

	path      string
	stepsLeft int
	drivers   map[string][]driver // by the JSON pointer of what they change
	channels  map[string]*channel // those that have been read, likewise
	fetched   int64               // bytes of other files
	sources   []string
	notes     []string
	shots     ShotNames
}

func (r *reader) read(content []byte) (Move, error) {
	if err := r.decode(content); err != nil {
		return Move{}, r.locate(err)
	}
	rigs, err := r.rigs()
	if err != nil {
		return Move{}, r.locate(err)
	}
	flights, err := r.flights(rigs)
	if err != nil {
		return Move{}, r.locate(err)
	}
	made, cutNames := take.Gather(r.path, flights)
	for _, c := range rigs {
		if c.fault != nil {
			return Move{}, r.locate(c.fault)
		}
	}
	r.note("%s", strings.TrimPrefix(cutNames, r.path+": "))
	move := Move{Take: made, Shots: r.shots, Sources: r.sources}
	if len(r.notes) > 0 {
		move.Notice = r.path + ": " + strings.Join(r.notes, " ")
	}
	return move, nil
}

// locate puts the file's name before an error, unless that has a file's name.
func (r *reader) locate(err error) error {
	if _, located := errors.AsType[*files.Error](err); located {
		return err
	}
	return &files.Error{Path: r.path, Problem: err.Error()}
}

func (r *reader) note(format string, args ...any) {
	const most = 10 // that anyone would read
	sentence := fmt.Sprintf(format, args...)
	if sentence != "" && len(r.notes) < most && !slices.Contains(r.notes, sentence) {
		r.notes = append(r.notes, sentence)
	}
}

// spend counts some steps before they are taken, so that a small file cannot ask for any amount of work.
func (r *reader) spend(steps int) error {
	if r.stepsLeft -= steps; r.stepsLeft < 0 {
		return fmt.Errorf("needs more than the limit of %d keys and poses; export fewer cameras, or a shorter time", maxSteps)
	}
	return nil
}

func (r *reader) decode(content []byte) error {
	var document, packed []byte
	if bytes.HasPrefix(content, []byte(gltf.Magic)) {
		document, packed = gltf.Unpack(content)
	} else {
		document = bytes.TrimPrefix(content, []byte("\uFEFF"))
	}
	if bytes.Count(document, []byte(",")) > maxJSONValues {
		return fmt.Errorf("has more than the limit of %d values; export only the camera and its parents", maxJSONValues)
	}
	err := json.Unmarshal(document, r)
	if version := r.Asset.Version; version != "" && !strings.HasPrefix(version, "2.") {
		return fmt.Errorf("is glTF %.10q, and only version 2 can be read", version)
	}
	if err != nil {
		return r.explainJSON(document, err)
	}
	if r.Asset.Generator == generator {
		r.shots = readShotNames(document)
	}
	r.Data = make([][]byte, len(r.Buffers))
	if len(r.Buffers) > 0 && r.Buffers[0].URI == "" {
		r.Data[0] = packed
	}
	return nil
}

func (r *reader) explainJSON(document []byte, err error) error {
	problem := "is not glTF, or is cut off: " + err.Error()
	var offset int64
	if wrong, is := errors.AsType[*json.SyntaxError](err); is {
		offset = wrong.Offset
	} else if wrong, is := errors.AsType[*json.UnmarshalTypeError](err); is {
		offset = wrong.Offset
		field := strings.TrimPrefix(strings.ToLower(wrong.Field), "document.")
		problem = fmt.Sprintf("is not glTF: %s cannot be this %.40s", cmp.Or(field, "the document"), wrong.Value)
	}
	line := 1 + bytes.Count(document[:min(offset, int64(len(document)))], []byte("\n"))
	return &files.Error{Path: r.path, Line: line, Problem: problem}
}

// fetch reads the buffer of an accessor, if it has not been read. So the buffers of scenery need not be there.
func (r *reader) fetch(a *gltf.Accessor) (err error) {
	view := gltf.Item(r.BufferViews, a.BufferView)
	if view == nil || int64(view.Buffer) >= int64(len(r.Buffers)) {
		return gltf.ErrDamaged
	}
	data := &r.Data[view.Buffer]
	switch uri := r.Buffers[view.Buffer].URI; {
	case *data != nil:
	case uri == "":
		err = errors.New("has no data: the file is cut off, or compressed with meshopt")
	case gltf.IsInline(uri):
		*data, err = gltf.Inline(uri)
	default:
		*data, err = r.readBeside(uri)
	}
	return err
}

// readBeside reads the file that a URI names. Not every program escapes the name.
func (r *reader) readBeside(uri string) ([]byte, error) {
	unescaped, _ := url.PathUnescape(uri)
	for _, name := range []string{unescaped, uri} {
		path := filepath.Join(filepath.Dir(r.path), name)
		if filepath.IsLocal(name) && isRegular(path) {
			content, err := files.Read(path, fileLimit-r.fetched)
			r.fetched += int64(len(content))
			r.sources = append(r.sources, path)
			return content, err
		}
	}
	return nil, fmt.Errorf("is in %.100q, which must be a file in the same folder, or below it", uri)
}
