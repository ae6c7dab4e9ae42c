package take

import (
	"archive/zip"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/maruel/natural"

	"drone-sim/sim"
	"drone-sim/sim/files"
	"drone-sim/sim/setting"
)

func openSkybrush(path string) (t *Take, notice string, err error) {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return nil, "", files.Explain(path, err)
	}
	defer archive.Close()
	var reader tableReader
	t, err = reader.readSkybrush(path, &archive.Reader)
	return t, reader.notice(path), err
}

// readSkybrush reads one CSV file for each drone, in the natural order of their names.
func (r *tableReader) readSkybrush(path string, archive *zip.Reader) (*Take, error) {
	entries := slices.DeleteFunc(slices.Clone(archive.File), func(f *zip.File) bool {
		return !strings.HasSuffix(strings.ToLower(f.Name), ".csv") || strings.HasPrefix(f.FileInfo().Name(), ".")
	})
	size := 0.0 // the zip reader fails on an entry that is larger than it says
	for _, entry := range entries {
		size += float64(entry.UncompressedSize64)
	}
	if size > tableLimit {
		return nil, &files.Error{Path: path, Problem: fmt.Sprintf("unpacks to more than the limit of %d MB", tableLimit>>20)}
	}
	if len(entries) < 1 || len(entries) > sim.MaxDrones {
		problem := fmt.Sprintf("holds %d CSV files; a Skybrush zip has one for each drone, up to %d",
			len(entries), sim.MaxDrones)
		return nil, &files.Error{Path: path, Problem: problem}
	}
	slices.SortStableFunc(entries, func(a, b *zip.File) int { return natural.Compare(a.Name, b.Name) })
	t := &Take{}
	for i, entry := range entries {
		text, err := entryText(path+"/"+entry.Name, entry)
		if err != nil {
			return nil, err
		}
		tracks, err := r.read(text)
		if err != nil {
			return nil, err
		}
		if len(tracks) > 1 {
			return nil, text.Errorf(0, "has several drones; in a zip each has a file of its own")
		}
		file := entry.FileInfo().Name()
		t.tracks = append(t.tracks, track{r.usableName(file[:len(file)-len(".csv")], i), tracks[0].blocks})
	}
	return t, nil
}

// entryText gives an entry the header that Skybrush lets it leave out.
func entryText(path string, entry *zip.File) (files.Text, error) {
	reader, err := entry.Open()
	if err != nil {
		return files.Text{}, files.Explain(path, err)
	}
	defer reader.Close()
	data, err := io.ReadAll(reader)
	if err != nil {
		return files.Text{}, files.Explain(path, err)
	}
	text, err := files.DecodeText(path, data)
	line, _, _ := strings.Cut(text.Content, "\n")
	cells := strings.Split(line, ",")
	if _, notNumber := setting.ParseNumber(cells[0]); notNumber == nil {
		names := strings.Split(skybrushHeader, ",")
		text.Header = strings.Join(names[:min(len(names), len(cells))], ",")
	}
	return text, err
}
