package assets

import (
	"fmt"
	"strings"
	"testing"
)

func TestAShowOverridesItsScenesSurroundingsKeyByKeyAndSavesOnlyThose(t *testing.T) {
	usual := must(parse("show.toml", []byte("scene.name = 'concert'")))
	own := must(parse("show.toml", []byte("scene.name = 'concert'\nscene.surroundings = { hour = 12, haze = 0 }")))
	want := usual.Surroundings()
	want.Hour = 12
	want.Haze = 0
	if got := must(own.BuildScene()).Surroundings(); got != want || usual.Surroundings().Hour < 18 || own.SameScene(&usual) {
		t.Errorf("got %+v, want %+v", got, want)
	}

	saved := must(own.Encode("show.toml", "a show"))
	if again := must(parse("show.toml", saved)); again.Surroundings() != want || again.Scene.Surroundings.Fill != nil {
		t.Errorf("it was saved as\n%s", saved)
	}
	if saved := string(must(usual.Encode("show.toml", "a show"))); strings.Contains(saved, "surroundings") {
		t.Errorf("a show that states none was saved as\n%s", saved)
	}

	_, err := parse("show.toml", []byte("[scene.surroundings]\nhour = 30"))
	if !strings.HasPrefix(fmt.Sprint(err), "show.toml:2: scene.surroundings.hour") {
		t.Errorf("got %v", err)
	}
}
