package dmx

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/files"
	"drone-sim/sim/setting"
)

// sheetRow is one channel of a patch sheet.
type sheetRow struct {
	fixture            fixture
	slots              []int // in the universe, high byte first
	name, source, unit string
	from, to           float64
}

// PatchSheet returns a CSV table of every channel that valid settings drive, on a stage with the
// given bounds. The fleet gives the names.
func (s Settings) PatchSheet(fleet sim.Fleet, stage r3.Box) ([]byte, error) {
	var rows []sheetRow
	for i := range s.Drones {
		drone := s.droneFixture(i)
		slot := drone.address
		drone.name = fleet.Badge(i).Name
		for _, c := range s.Profile.Channels {
			row := sheetRow{fixture: drone, name: c.Label(), source: string(c.Source), unit: c.Source.Unit()}
			for range c.Bits / 8 {
				row.slots, slot = append(row.slots, slot), slot+1
			}
			row.from, row.to = s.Profile.ends(c, stage)
			rows = append(rows, row)
		}
	}
	for i, h := range s.Heads {
		rows = append(rows, h.sheetRows(s.headFixture(i))...)
	}
	slices.SortStableFunc(rows, func(a, b sheetRow) int {
		return cmp.Or(a.fixture.universe-b.fixture.universe, a.slots[0]-b.slots[0])
	})

	table := [][]string{
		{
			"fixture", "universe", "slot", "fine_slot", "ultra_slot",
			"channel", "source", "bits", "at_zero", "at_full", "step", "unit",
		},
	}
	for _, row := range rows {
		table = append(table, row.cells())
	}
	var sheet bytes.Buffer
	err := csv.NewWriter(&sheet).WriteAll(table)
	return sheet.Bytes(), err
}

func (h Head) sheetRows(f fixture) []sheetRow {
	row := func(name, source, unit string, channels [2]int, ends [2]float64) sheetRow {
		slots := []int{f.address + channels[0] - 1}
		if channels[1] != 0 {
			slots = append(slots, f.address+channels[1]-1)
		}
		return sheetRow{f, slots, name, source, unit, ends[0], ends[1]}
	}
	rows := []sheetRow{
		row("Pan", "follow", "°", h.PanChannels, wholeChannel(h.Pan, h.PanValues)),
		row("Tilt", "follow", "°", h.TiltChannels, wholeChannel(h.Tilt, h.TiltValues)),
	}
	if h.Zoom != nil {
		rows = append(rows, row("Zoom", "follow", "°", h.Zoom.Channels, h.Zoom.Range))
	}
	for _, level := range h.Levels {
		name := "Level " + strconv.Itoa(level.Value)
		rows = append(rows, row(name, string(SourceConstant), "", [2]int{level.Channel}, [2]float64{0, 255}))
	}
	return rows
}

func (r sheetRow) cells() []string {
	var slots [3]string
	for i, slot := range r.slots {
		slots[i] = strconv.Itoa(slot)
	}
	bits, unit := 8*len(r.slots), r.unit
	if unit == "°" {
		unit = "deg" // a spreadsheet may not read the file as UTF-8
	}
	return []string{
		files.Cell(r.fixture.name), strconv.Itoa(r.fixture.universe), slots[0], slots[1], slots[2],
		files.Cell(r.name), r.source,
		strconv.Itoa(bits), setting.Format(r.from), setting.Format(r.to),
		strconv.FormatFloat(math.Abs(r.to-r.from)/float64(int(1)<<bits-1), 'g', 4, 64), unit,
	}
}
