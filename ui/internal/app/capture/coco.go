package capture

import (
	"fmt"
	"os"
	"slices"

	"drone-sim/sim/files"
	"drone-sim/sim/scene"
	"drone-sim/sim/sensor"
)

// coco is a data set in COCO's format. Its annotations are too many to keep, so they are appended to a draft, which
// gets its name when it is whole.
type coco struct {
	path        string
	classes     []string // sorted
	images      []cocoImage
	annotations int   // so far
	failure     error // that has left the draft broken
}

type cocoImage struct {
	ID     int    `json:"id"`
	File   string `json:"file_name"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
}

type cocoCategory struct {
	ID    int    `json:"id"`
	Name  string `json:"name"`
	Super string `json:"supercategory"`
}

type cocoAnnotation struct {
	ID       int      `json:"id"`
	Image    int      `json:"image_id"`
	Category int      `json:"category_id"`
	Box      [4]int   `json:"bbox"`
	Area     int      `json:"area"`
	Crowd    int      `json:"iscrowd"`
	Mask     cocoMask `json:"segmentation"`
	Object   int      `json:"object_id"`
	Visible  float64  `json:"visible"`
}

type cocoMask struct {
	Size   [2]int `json:"size"` // height and width
	Counts string `json:"counts"`
}

// startCOCO has a category for each class of some bodies, whether or not a picture will show it.
func startCOCO(path string, bodies []scene.Body) *coco {
	c := &coco{path: path, images: []cocoImage{}}
	for i := range bodies {
		c.classes = append(c.classes, sensor.Class(&bodies[i]))
	}
	slices.Sort(c.classes)
	c.classes = slices.Compact(c.classes)
	categories := make([]cocoCategory, len(c.classes))
	for i, class := range c.classes {
		categories[i] = cocoCategory{i + 1, class, class}
	}
	const start = `{"info":{"description":"drone-sim capture","version":"1"},"licenses":[],` +
		`"categories":%s,"annotations":[`
	c.write(fmt.Appendf(nil, start, encodeJSON(categories)))
	return c
}

func (c *coco) draft() string { return c.path + ".part" }

func (c *coco) write(text []byte) {
	if c.failure == nil {
		c.failure = appendFile(c.draft(), text)
	}
}

// add lists a picture that has been written to a file.
func (c *coco) add(file string, p *sensor.Picture, objects []label) error {
	c.images = append(c.images, cocoImage{len(c.images) + 1, file, p.Width, p.Height})
	var text []byte
	for _, l := range objects {
		if c.annotations > 0 {
			text = append(text, ',')
		}
		c.annotations++
		class, _ := slices.BinarySearch(c.classes, l.Class)
		seen := l.seen()
		text = append(text, encodeJSON(cocoAnnotation{
			ID: c.annotations, Image: len(c.images), Category: class + 1, Object: l.ID, Visible: l.Visible,
			Box: [4]int{seen.Min.X, seen.Min.Y, seen.Dx(), seen.Dy()}, Area: l.Pixels,
			Mask: cocoMask{[2]int{p.Height, p.Width}, packRuns(maskRuns(p, l))},
		})...)
	}
	c.write(text)
	return c.failure
}

func (c *coco) close() error {
	if c == nil {
		return nil
	}
	c.write(fmt.Appendf(nil, `],"images":%s}`, encodeJSON(c.images)))
	if c.failure != nil {
		return c.failure
	}
	return files.Unwritten(c.path, os.Rename(c.draft(), c.path))
}

// maskRuns returns how many pixels are outside an object and inside it by turns, down each column from the left.
func maskRuns(p *sensor.Picture, l label) (runs []int) {
	seen, counted := l.seen(), 0
	for column := seen.Min.X; column < seen.Max.X; column++ {
		for row := seen.Min.Y; row < seen.Max.Y; row++ {
			if int(p.IDs[row*p.Width+column]) != l.ID {
				continue
			}
			at := column*p.Height + row
			if at > counted || len(runs) == 0 {
				runs = append(runs, at-counted, 0)
			}
			runs[len(runs)-1]++
			counted = at + 1
		}
	}
	if rest := p.Width*p.Height - counted; rest > 0 {
		runs = append(runs, rest)
	}
	return runs
}

// packRuns gives COCO's text for runs. From the fourth on, each is stored as its change from the last of its kind.
// A number is signed, and takes a character for each five bits, from the lowest.
func packRuns(runs []int) string {
	const bits, mask, sign, goesOn = 5, 0x1F, 0x10, 0x20
	var text []byte
	for i, number := range runs {
		if i > 2 {
			number -= runs[i-2]
		}
		for ; number < -sign || number >= sign; number >>= bits {
			text = append(text, '0'+goesOn+byte(number&mask))
		}
		text = append(text, '0'+byte(number&mask))
	}
	return string(text)
}
