package browser

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"drone-sim/render"
	"drone-sim/ui/internal/gui/widget"
	"drone-sim/ui/internal/gui/widget/widgettest"
)

// visit is a person at a browser.
type visit struct {
	*widgettest.Person
	t       *testing.T
	browser *Browser
	root    string
	chosen  []string
	closed  bool
}

// folderWith returns a new folder with some files, and with folders for the names that end in a slash.
func folderWith(t *testing.T, names ...string) string {
	root := t.TempDir()
	for _, name := range names {
		path := filepath.Join(root, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		if strings.HasSuffix(name, "/") {
			must(t, os.MkdirAll(path, 0o700))
		} else {
			must(t, os.WriteFile(path, make([]byte, 1500), 0o600))
		}
	}
	return root
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func toOpen(folder string) Request {
	return Request{Title: "Open a show", Verb: "Open", Folder: folder, Extensions: []string{".toml", ".show"}}
}

func toSave(folder, name string) Request {
	request := toOpen(folder)
	request.Verb = "Save"
	request.Save = true
	request.Name = name
	return request
}

// arrive shows a browser, and does not wait for its disk.
func arrive(t *testing.T, request Request, d disk) *visit {
	v := &visit{t: t, root: request.Folder}
	request.Chosen = func(path string) { v.chosen = append(v.chosen, path) }
	v.browser = newBrowser(request, d)
	v.Person = widgettest.New(t, func(u *widget.UI) { v.closed = v.browser.Draw(u, widgettest.Screen) })
	return v
}

func browse(t *testing.T, request Request) *visit {
	v := arrive(t, request, realDisk{})
	v.settle()
	return v
}

// settle runs ticks until the disk has answered, and the screen shows it.
func (v *visit) settle() {
	b := v.browser
	for !v.closed && (b.reading.running() || b.checking.running() || b.findingPlaces.running()) {
		time.Sleep(time.Millisecond)
		v.Wait(1)
	}
	v.Wait(1)
}

// enter types over the whole name, and presses Enter.
func (v *visit) enter(text string) {
	v.Shortcut('a')
	v.Type(text)
	v.Keys(widget.Enter)
	v.settle()
}

func (v *visit) click(name string) {
	v.t.Helper()
	v.Click(name)
	v.settle()
}

func (v *visit) doubleClick(name string) {
	v.t.Helper()
	v.Click(name)
	v.click(name)
}

func (v *visit) expectText(text string) {
	v.t.Helper()
	if v.closed || !v.Sees(text) {
		v.t.Errorf("%q is not shown (chosen: %q):\n%s", text, v.chosen, v.Text())
	}
}

// expectChosen checks that the browser has closed on a path within its first folder, or on none.
func (v *visit) expectChosen(names ...string) {
	v.t.Helper()
	var want []string
	for _, name := range names {
		want = append(want, filepath.Join(v.root, name))
	}
	if !v.closed || v.UI.Typing() || !slices.Equal(v.chosen, want) {
		v.t.Errorf("closed %v, typing %v, chosen %q; want %q\n%s", v.closed, v.UI.Typing(), v.chosen, want, v.Text())
	}
}

// expectRows checks the names of the rows that are in sight.
func (v *visit) expectRows(want ...string) {
	v.t.Helper()
	var rows []string
	list := slices.IndexFunc(v.UI.Spots, func(s widget.Spot) bool { return s.Name == "Scroll bar" })
	for _, spot := range v.UI.Spots[list+1:] {
		if spot.Name == "Scroll bar" { // of the places
			break
		}
		if spot.Name != "" {
			rows = append(rows, spot.Name)
		}
	}
	if !slices.Equal(rows, want) {
		v.t.Errorf("the rows are %q, want %q", rows, want)
	}
}

func TestFoldersComeFirstInNaturalOrderAndOtherKindsAreFiltered(t *testing.T) {
	root := folderWith(t,
		"act 10.toml", "Act 2.TOML", "act 1.show", "notes.txt", ".hidden.toml", ".git/", "tour 10/", "tour 9/")
	date := time.Date(2024, 3, 9, 14, 5, 0, 0, time.Local)
	must(t, os.Chtimes(filepath.Join(root, "act 1.show"), date, date))
	v := browse(t, toOpen(root))
	v.expectRows("tour 9", "tour 10", "act 1.show", "Act 2.TOML", "act 10.toml")
	v.expectText("act 1.show=false\n=1.5 kB\n=2024-03-09 14:05\n")
	v.click("All files")
	v.expectRows("tour 9", "tour 10", "act 1.show", "Act 2.TOML", "act 10.toml", "notes.txt")
}

func TestALinkToAFolderIsAFolder(t *testing.T) {
	root := folderWith(t, "a.toml")
	link := filepath.Join(root, "link")
	if err := os.Symlink(folderWith(t, "far.toml"), link); err != nil {
		t.Skip("this account cannot make links:", err)
	}
	if _, err := os.Lstat(link); err != nil {
		t.Skip("Wine reports success, but makes no link:", err)
	}
	v := browse(t, toOpen(root))
	v.doubleClick("link")
	v.expectRows("far.toml")
}

func TestTheMouseWalksTheFoldersAndChooses(t *testing.T) {
	root := folderWith(t, "tour/gala.toml", "takes/one.toml")
	request := toOpen(root)
	request.Places = []Place{{"My takes", filepath.Join(root, "takes")}}
	v := browse(t, request)
	v.click("My takes")
	v.expectRows("one.toml")
	v.click("Up")
	v.doubleClick("tour")
	v.click("gala.toml")
	v.expectText("File name=gala.toml\n")
	v.click("Open")
	v.expectChosen("tour/gala.toml")

	v = browse(t, toOpen(filepath.Join(root, "tour")))
	v.doubleClick("gala.toml")
	v.expectChosen("gala.toml")
}

func TestTheKeysWalkTheFoldersAndChoose(t *testing.T) {
	v := browse(t, toOpen(folderWith(t, "tour/a.toml", "tour/b.toml", "tour/c.toml")))
	v.Keys(widget.Down, widget.Enter)
	v.settle()
	v.Keys(widget.Down, widget.Down, widget.Down, widget.Down, widget.Up, widget.Enter)
	v.settle()
	v.expectChosen("tour/b.toml")
}

func TestEscapeAndCancelChooseNothingAndAStrayClickChangesNothing(t *testing.T) {
	root := folderWith(t, "a.toml")
	v := browse(t, toSave(root, "new"))
	v.ClickAt(render.Point{X: 2, Y: 2})
	v.expectText("File name=new\n")
	v.Keys(widget.Escape)
	v.expectChosen()

	v = browse(t, toOpen(root))
	v.click("a.toml")
	v.click("Cancel")
	v.expectChosen()
}

func TestTheNameTakesAPathAsPeoplePasteIt(t *testing.T) {
	root := folderWith(t, "start/", "my shows/東京 1.toml")
	t.Setenv("HOME", root)
	t.Setenv("USERPROFILE", root)
	path := filepath.Join(root, "my shows", "東京 1.toml")
	address := "file:///" + strings.ReplaceAll(strings.TrimPrefix(filepath.ToSlash(path), "/"), " ", "%20")
	for _, text := range []string{
		path, ` "` + path + `" `, "'" + path + "'", address, "~/my shows/東京 1.toml", "../my shows/東京 1",
	} {
		v := browse(t, toOpen(filepath.Join(root, "start")))
		v.enter(text)
		v.expectChosen("../my shows/東京 1.toml")
	}
}

func TestTypingOverridesTheSelection(t *testing.T) {
	v := browse(t, toOpen(folderWith(t, "a.toml", "b.toml")))
	v.click("a.toml")
	v.enter("b.toml")
	v.expectChosen("b.toml")
}

func TestAListedFileIsChosenWhateverItsNameLooksLike(t *testing.T) {
	v := browse(t, toOpen(folderWith(t, " spaced.toml")))
	v.doubleClick(" spaced.toml")
	v.expectChosen(" spaced.toml")
}

func TestATypedFolderIsEnteredAndTheSuggestedNameComesBack(t *testing.T) {
	v := browse(t, toSave(folderWith(t, "tour/old.toml"), "gala.toml"))
	v.enter("tour")
	v.expectRows("old.toml")
	v.click("Save")
	v.expectChosen("tour/gala.toml")
}

func TestAChosenPathIsAbsolute(t *testing.T) {
	root := folderWith(t, "a.toml")
	t.Chdir(root)
	v := browse(t, toOpen(""))
	v.root = root
	v.expectText("Working folder=true")
	v.enter("a.toml")
	v.expectChosen("a.toml")
}

func TestWhatCannotBeChosenIsSaidInPlace(t *testing.T) {
	root := folderWith(t, "a.toml", "folder.toml/")
	for _, test := range []struct {
		request       Request
		typed, reason string
	}{
		{toOpen(root), "", "Choose a file"},
		{toOpen(root), "gone.toml", "“gone.toml” does not exist."},
		{toSave(root, ""), "gone/new", "There is no folder “gone”."},
		{toSave(root, ""), "gone/", "There is no folder “gone”."},
		{toSave(root, ""), "a.toml/new", "There is no folder “a.toml”."},
		{toSave(root, ""), "folder", "“folder.toml” is a folder."},
		{toSave(root, ""), strings.Repeat("x", 300), "x…x"},
	} {
		v := browse(t, test.request)
		v.enter(test.typed)
		v.expectText(test.reason)
		v.Type("x")
		if v.Sees(test.reason) {
			t.Errorf("%q outlasts the name that it was about", test.reason)
		}
	}
}

func TestAMissingFirstFolderGivesWayToTheNearest(t *testing.T) {
	v := browse(t, toOpen(filepath.Join(folderWith(t, "a.toml"), "gone", "takes")))
	v.expectRows("a.toml")
	v.expectText("There is no folder “takes”")
}

func TestASavedNameGetsAnExtensionUnlessItHasOne(t *testing.T) {
	for typed, want := range map[string]string{
		"gala": "gala.toml", "gala.": "gala.toml", "act 1.2": "act 1.2.toml", "a.TOML": "a.TOML", "a.show": "a.show",
	} {
		v := browse(t, toSave(t.TempDir(), "untitled"))
		v.enter(typed)
		v.expectChosen(want)
	}

	v := browse(t, toSave(t.TempDir(), "notes.txt"))
	v.click("All files")
	v.click("Save")
	v.expectChosen("notes.txt")
}

func TestOnlyADeliberateAnswerReplacesAFile(t *testing.T) {
	const question = "“gala.toml” already exists"
	root := folderWith(t, "gala.toml")
	v := browse(t, toSave(root, "gala"))
	save := v.Find("Save").Area.Centre()
	for _, slip := range []func(){
		func() { v.Keys(widget.Enter) },
		func() { v.Keys(widget.Escape) },
		func() { v.ClickAt(save) },
	} {
		v.click("Save")
		v.expectText(question)
		slip()
		v.settle()
		v.expectText("Save=")
	}
	v.click("Save")
	v.click("Replace")
	v.expectChosen("gala.toml")

	v = browse(t, toSave(root, ""))
	v.doubleClick("gala.toml")
	v.expectText(question)
	v.Keys(widget.Tab, widget.Enter)
	v.expectChosen("gala.toml")
}

func TestANewFolderIsMadeAndEntered(t *testing.T) {
	root := folderWith(t, "old/")
	if browse(t, toOpen(root)).Has("New folder") {
		t.Error("a new folder is offered for opening")
	}
	v := browse(t, toSave(root, "untitled"))
	v.Type("gala")
	v.click("New folder")
	refusals := map[string]string{"old": "already exists", "../out": "cannot be called", " ": "Type a name"}
	for typed, reason := range refusals {
		v.enter(typed)
		v.expectText(reason)
	}
	v.enter("tour")
	v.click("Save")
	v.expectChosen("tour/gala.toml")
}

func TestTheDialogFitsTheSmallestWindowWithAnyPath(t *testing.T) {
	deep := strings.Repeat("a rather long name/", 8) + "last/"
	v := browse(t, toSave(filepath.Join(folderWith(t, deep), deep), "gala"))
	v.expectText("…" + separator + "a rather")
	v.expectText("last\n")
	for _, spot := range v.UI.Spots {
		if !spot.Visible || !widgettest.Screen.Contains(spot.Area.Centre()) {
			t.Errorf("%+v is out of sight", spot)
		}
	}
}

func TestSizesHaveAtMostThreeDigits(t *testing.T) {
	for bytes, want := range map[int64]string{
		0: "0 B", 999: "999 B", 1000: "1 kB", 999_499: "999 kB", 999_500: "1 MB", 1<<63 - 1: "9.22 EB",
	} {
		if got := sizeText(bytes); got != want {
			t.Errorf("%d bytes are %q, want %q", bytes, got, want)
		}
	}
}

func FuzzATypedPathIsEmptyOrAbsolute(f *testing.F) {
	for _, seed := range []string{"", `"`, `""`, "~", "~/a", "../a/", "file:///a%20b", "file:///%", `C:a`} {
		f.Add(seed)
	}
	folder := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		if path := typedPath(folder, text); path != "" && !filepath.IsAbs(path) {
			t.Errorf("%q gives %q", text, path)
		}
	})
}
