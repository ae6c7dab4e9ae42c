package mvr

import (
	"errors"
	"fmt"
)

// The limits, all far above real files. docs/scenes.md states them.
const (
	fileLimit  = 1 << 30   // bytes of the file, and again of all that is unpacked from it
	entryLimit = 256 << 20 // bytes of one model or GDTF file
	maxEntries = 200_000   // of one archive

	documentLimit = 64 << 20  // bytes of one XML file
	xmlLimit      = 256 << 20 // bytes of all of them
	tagLimit      = 64 << 10  // bytes of one tag with its attributes
	maxTags       = 1_000_000 // of one XML file
	maxAttributes = 1_000_000 // of one XML file
	maxXMLDepth   = 256

	maxBodies = 100_000
	maxDepth  = 64        // of groups, symbols, geometries and the nodes of a model
	maxSteps  = 4_000_000 // elements, nodes and channels looked at, since references to references multiply

	maxJSONValues = 2_000_000  // of one glTF model
	maxModelSize  = 8_000_000  // vertices and triangles of one model
	maxRigSize    = 40_000_000 // those of all models
	spareSize     = 1_000_000  // how many more of those there may be than bytes, since a model can repeat a mesh
)

const placeCost = 6 // steps, for working out where something is

var errTooLarge = errors.New("is past the limit")

func pastLimit(limit int64, what string) error {
	return fmt.Errorf("%w of %d %s", errTooLarge, limit, what)
}

// budget counts what reading one file has cost, with the archives within it.
type budget struct {
	unpackLimit int64 // bytes
	unpacked    int64 // bytes
	xml         int64 // bytes
	steps       int64
	size        int64 // vertices and triangles
	err         error // the first limit that was passed, which refuses the whole file
}

// check refuses the file if a count is past its limit. From then on, every check fails.
func (b *budget) check(count, limit int64, what string) error {
	if b.err == nil && count > limit {
		b.err = pastLimit(limit, what)
	}
	return b.err
}

// checkBytes is check for a limit of whole megabytes.
func (b *budget) checkBytes(count, limit int64, what string) error {
	if b.err == nil && count > limit {
		b.err = pastLimit(limit>>20, "MB "+what)
	}
	return b.err
}

func (b *budget) step(count int) error {
	b.steps += int64(count)
	return b.check(b.steps, maxSteps, "parts, with every repeat counted")
}

// addModel counts the vertices and triangles of a model, before memory is spent on them.
func (b *budget) addModel(size int64) error {
	b.size += size
	_ = b.check(size, maxModelSize, "vertices and triangles in one model")
	_ = b.check(b.size, maxRigSize, "vertices and triangles")
	return b.check(b.size-b.unpacked, spareSize, "more vertices and triangles than bytes")
}
