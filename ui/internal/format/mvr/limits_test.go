package mvr

import (
	"errors"
	"runtime"
	"strings"
	"testing"
)

func TestAFilePastALimitIsRefusedByNameWithLittleMemory(t *testing.T) {
	const mostAllocated = 400 << 20 // bytes, with all that is freed again
	described := func(text string) string { return zipped("GeneralSceneDescription.xml", text) }
	withModel := func(name, model string) string {
		return zipped("GeneralSceneDescription.xml", sceneOf(`<Geometry3D fileName="`+name+`"/>`), name, model)
	}
	withGDTF := func(gdtf string) string {
		return zipped("GeneralSceneDescription.xml", sceneOf(`<Fixture><GDTFSpec>f</GDTFSpec></Fixture>`), "f.gdtf", gdtf)
	}
	counting := func(count string) string { return strings.Replace(document, `"count":3`, `"count":`+count, 1) }
	const loop = `<Geometry Name="Base"><GeometryReference Geometry="Base"/></Geometry>`
	for limit, file := range map[string]string{
		"bytes in one tag":    described("<a> <a " + strings.Repeat("b ", 1<<20) + "/>"),
		"attributes":          described(sceneOf(strings.Repeat("<a "+strings.Repeat("b ", 1000)+"/>", 1001))),
		"tags":                withGDTF(gdtfOf(strings.Repeat("<a/>", maxTags), "")),
		"levels of nesting":   described(strings.Repeat("<a>", maxXMLDepth+1)),
		"MB for an XML file":  described(strings.Repeat(" ", documentLimit+1)),
		"levels of geometry":  withGDTF(gdtfOf(loop, "")),
		"files in an archive": strings.Repeat("PK\x01\x02", maxEntries+1),
		"values in a model":   withModel("m.gltf", `{"nodes":[`+strings.Repeat("{},", maxJSONValues+1)+"{}]}"),
		"in one model":        withModel("m.gltf", counting("9000000")),
		"than bytes":          withModel("m.gltf", counting("2000000")),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := parse([]byte(file), fileLimit)
		runtime.ReadMemStats(&after)
		if !errors.Is(err, errTooLarge) || !strings.HasSuffix(err.Error(), limit) {
			t.Errorf("%s: %v", limit, err)
		}
		if allocated := after.TotalAlloc - before.TotalAlloc; allocated > mostAllocated {
			t.Errorf("%s: %d MB were allocated", limit, allocated>>20)
		}
	}
}
