package browser

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"drone-sim/ui/internal/gui/widget"
	"drone-sim/ui/internal/gui/widget/widgettest"
)

// slowDisk takes an hour over anything in one folder. It is for a test whose clock is not real.
type slowDisk struct {
	realDisk
	folder string
}

func (d slowDisk) wait(path string) {
	if path == d.folder || filepath.Dir(path) == d.folder {
		time.Sleep(time.Hour)
	}
}

func (d slowDisk) readFolder(path string, most int) ([]fs.DirEntry, error) {
	d.wait(path)
	return d.realDisk.readFolder(path, most)
}

func (d slowDisk) stat(path string) (fs.FileInfo, error) {
	d.wait(path)
	return d.realDisk.stat(path)
}

func TestADeadDriveStallsNoTickAndItsLateAnswersAreIgnored(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dead := folderWith(t, "far.toml")
		request := toOpen(dead)
		request.Places = []Place{{"Near", folderWith(t, "near.toml")}}
		start := time.Now()
		v := arrive(t, request, slowDisk{folder: dead})
		v.Type("far.toml")
		v.Keys(widget.Enter)
		v.Wait(60)
		v.expectText("Reading the folder…")
		v.expectText("Waiting for the disk…")
		v.Click("Near")
		if waited := time.Since(start); waited > 0 {
			t.Errorf("the ticks waited %v", waited)
		}

		time.Sleep(24 * time.Hour)
		v.settle()
		v.expectText("near.toml")
		v.expectRows("near.toml")
	})
}

// lockedDisk has folders that cannot be read.
type lockedDisk struct{ realDisk }

func (lockedDisk) readFolder(path string, _ int) ([]fs.DirEntry, error) {
	return nil, &fs.PathError{Op: "open", Path: path, Err: fs.ErrPermission}
}

func TestAnUnreadableFolderIsSaidInPlace(t *testing.T) {
	v := arrive(t, toOpen(t.TempDir()), lockedDisk{})
	v.settle()
	v.expectText("This folder cannot be read: permission denied.")
}

func TestADeviceIsNotChosen(t *testing.T) {
	if !filepath.IsAbs(os.DevNull) {
		t.Skip("devices have no path on this system")
	}
	v := browse(t, toOpen(t.TempDir()))
	v.enter(os.DevNull)
	v.expectText("not an ordinary file")
}

// fullDisk has the same files in every folder.
type fullDisk struct {
	realDisk
	files fstest.MapFS
}

func diskWithTakes(count int) fullDisk {
	d := fullDisk{files: fstest.MapFS{}}
	for i := range count {
		d.files[fmt.Sprint("take ", i+1, ".toml")] = &fstest.MapFile{ModTime: time.Unix(1e9, 0)}
	}
	return d
}

func (d fullDisk) readFolder(_ string, most int) ([]fs.DirEntry, error) {
	entries, err := d.files.ReadDir(".")
	return entries[:min(len(entries), most)], err
}

func TestThousandsOfFilesAreReachedByKeysAndOnlyAFewAreDrawn(t *testing.T) {
	v := arrive(t, toOpen(t.TempDir()), diskWithTakes(5000))
	v.settle()
	if spots := len(v.UI.Spots); spots > 100 {
		t.Errorf("there are %d spots", spots)
	}
	v.Keys(widget.PageDown, widget.PageDown, widget.PageDown)
	if name := v.browser.name; name == "take 1.toml" || v.Find(name).Value != "true" || !v.Find(name).Visible {
		t.Errorf("three pages down, %q is selected:\n%s", name, v.Text())
	}
	v.Wait(1)
	v.Type("TAKE 4321")
	v.expectText("take 4321.toml=")
}

func TestAFolderPastTheLimitSaysSo(t *testing.T) {
	l := readFolder(diskWithTakes(mostEntries+5), t.TempDir(), nil)
	if len(l.matching) != mostEntries || l.remark == "" {
		t.Errorf("%d entries, with the remark %q", len(l.matching), l.remark)
	}
}

func BenchmarkTick(b *testing.B) {
	for _, files := range []int{20, 20_000} {
		b.Run(fmt.Sprint(files, " files"), func(b *testing.B) {
			browser := newBrowser(toOpen(b.TempDir()), diskWithTakes(files))
			p := widgettest.New(b, func(u *widget.UI) { browser.Draw(u, widgettest.Screen) })
			for browser.reading.running() {
				p.Wait(1)
			}
			for b.Loop() {
				p.Wait(1)
			}
		})
	}
}
