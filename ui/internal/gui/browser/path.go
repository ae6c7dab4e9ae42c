package browser

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

const separator = string(filepath.Separator)

// typedPath returns the path that a person means by a text, in a folder. The text is a name or a path, as it is
// typed or as other programs copy it: in quotes, from "~", or as a file: address. A separator at its end is kept,
// since it says that a folder is meant. An empty text gives an empty path.
func typedPath(folder, text string) string {
	text = filepath.FromSlash(fromFileAddress(unquoted(text)))
	if text == "" {
		return ""
	}
	path := rootedPath(folder, text)
	if strings.HasSuffix(text, separator) && !strings.HasSuffix(path, separator) {
		path += separator
	}
	return path
}

func rootedPath(folder, text string) string {
	if text == "~" || strings.HasPrefix(text, "~"+separator) {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, text[1:])
		}
	}
	volume := filepath.VolumeName(text) // such as "D:", on Windows alone
	switch {
	case volume != "":
		return filepath.Join(volume+separator, text[len(volume):])
	case strings.HasPrefix(text, separator):
		return filepath.Join(filepath.VolumeName(folder), text)
	default:
		return filepath.Join(folder, text)
	}
}

func unquoted(text string) string {
	text = strings.TrimSpace(text)
	for _, quote := range []string{`"`, `'`} {
		if len(text) >= 2 && strings.HasPrefix(text, quote) && strings.HasSuffix(text, quote) {
			return text[1 : len(text)-1]
		}
	}
	return text
}

// fromFileAddress returns the path in an address such as file:///shows/act%201.toml. Other text is left as it is.
func fromFileAddress(text string) string {
	escaped, isAddress := strings.CutPrefix(text, "file:///")
	path, err := url.PathUnescape(escaped)
	if !isAddress || err != nil {
		return text
	}
	if filepath.VolumeName(path) != "" {
		return path
	}
	return "/" + path
}
