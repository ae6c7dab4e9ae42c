//go:build !windows

package browser

import "io/fs"

// forbiddenInNames cannot be in the name of a file.
const forbiddenInNames = "/"

func roots() []Place { return []Place{{"Computer", "/"}} }

func markedHidden(fs.FileInfo) bool { return false }
