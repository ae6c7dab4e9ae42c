package camera

import (
	"encoding/json"

	"drone-sim/sim/sequence"
	"drone-sim/sim/setting"
)

// ShotNames are those that a file of ours gives to the shots of its camera. Its zero value has none.
type ShotNames struct{ extras outExtras }

// readShotNames finds none in a document that it cannot understand, since the move plays without them.
func readShotNames(document []byte) ShotNames {
	var file struct{ Nodes []struct{ Extras outExtras } }
	if json.Unmarshal(document, &file) != nil {
		return ShotNames{}
	}
	for _, node := range file.Nodes {
		if len(node.Extras.Shots) > 0 {
			return ShotNames{node.Extras}
		}
	}
	return ShotNames{}
}

// Give names each of some shots after the one that the file shows at its start.
func (n ShotNames) Give(shots []sequence.Shot) {
	const rounding = 0.5 // frames
	for i := range shots {
		frame := shots[i].Start()*n.extras.FrameRate + rounding
		for _, named := range n.extras.Shots {
			if float64(named.Frame) <= frame && setting.CheckName("name", named.Name) == nil {
				shots[i].Name = named.Name
			}
		}
	}
}
