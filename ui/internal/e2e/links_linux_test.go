package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	link        = regexp.MustCompile(`\]\(([^):#]*)#?([^):]*)\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)`)
	punctuation = regexp.MustCompile(`[^\w -]`)
)

func anchors(page string) (all []string) {
	for _, found := range heading.FindAllStringSubmatch(string(must(os.ReadFile(page))), -1) {
		words := punctuation.ReplaceAllString(strings.ToLower(found[1]), "")
		all = append(all, strings.ReplaceAll(words, " ", "-"))
	}
	return all
}

func TestEveryLinkInTheManualLeadsSomewhere(t *testing.T) {
	t.Parallel()
	for _, page := range append(inRepository("README.md"), inRepository("docs/*.md")...) {
		for _, found := range link.FindAllStringSubmatch(string(must(os.ReadFile(page))), -1) {
			target, anchor := page, found[2]
			if found[1] != "" {
				target = filepath.Join(filepath.Dir(page), found[1])
			}
			if _, err := os.Stat(target); err != nil || anchor != "" && !slices.Contains(anchors(target), anchor) {
				t.Errorf("%s has a dead link: %s", filepath.Base(page), found[0])
			}
		}
	}
}
