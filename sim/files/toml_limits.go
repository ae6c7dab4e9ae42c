package files

import "strings"

// The limits of a TOML file, beside its size. The largest show that the program makes keeps within them.
const (
	maxNesting   = 32        // tables and lists inside each other
	maxTableKeys = 256       // in one table
	maxListItems = 250_000   // in one list
	maxTables    = 500_000   // in a file
	maxItems     = 8_000_000 // keys and values in a file
	maxLineItems = 4_000_000 // the same under one key, which the library holds in memory all at once
)

// checkCounts refuses a text that would cost the library's parser too much. It goes only by punctuation.
func (t Text) checkCounts() error {
	var items, itemsBefore, depth, dots int
	for at := 0; at < len(t.Content); at++ {
		switch t.Content[at] {
		case '#', '"', '\'':
			at += quotedLength(t.Content[at:]) - 1
			continue
		case '.':
			dots++
		case '=':
			items += 2 + dots
			dots = 0
		case ',':
			items++
			dots = 0
		case '[', '{':
			items++
			depth++
		case ']', '}':
			depth = max(0, depth-1)
		case '\n':
			items += max(0, dots-1) // of a heading; one dot may be a decimal point
			dots = 0
			if depth == 0 {
				itemsBefore = items
			}
		default:
			continue
		}
		switch {
		case depth > maxNesting || dots > maxNesting:
			return t.Errorf(t.lineAt(at), "%v", errTooDeep)
		case items > maxItems:
			return t.Errorf(t.lineAt(at), "the file has more than the limit of %d keys and values", maxItems)
		case items-itemsBefore > maxLineItems:
			return t.Errorf(t.lineAt(at), "one key holds more than the limit of %d keys and values", maxLineItems)
		}
	}
	return nil
}

// quotedLength returns the length of the comment or string that starts a text.
func quotedLength(text string) int {
	if text[0] == '#' {
		comment, _, _ := strings.Cut(text, "\n")
		return len(comment)
	}
	quote := text[:1]
	if strings.HasPrefix(text, `"""`) || strings.HasPrefix(text, "'''") {
		quote = text[:3]
	}
	for at := len(quote); at < len(text); at++ {
		switch {
		case text[at] == '\\' && quote[0] == '"':
			at++
		case text[at] == '\n' && len(quote) == 1: // it is not closed, which the library will say
			return at
		case text[at] == quote[0] && strings.HasPrefix(text[at:], quote):
			return len(text) - len(strings.TrimLeft(text[at:], quote)) // a long string may end in quotes of its own
		}
	}
	return len(text)
}

// lineAt returns the line of a byte.
func (t Text) lineAt(offset int) int { return 1 + strings.Count(t.Content[:offset], "\n") }
