package console

import "mvdan.cc/sh/v3/syntax"

// ShellWord quotes text for a command that the user may copy, if a shell needs that.
func ShellWord(text string) string {
	if quoted, err := syntax.Quote(text, syntax.LangPOSIX); err == nil {
		return quoted
	}
	return text
}
