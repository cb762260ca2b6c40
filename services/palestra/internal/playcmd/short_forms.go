package playcmd

// shortForms are flags that stand for --set with one of Belkan's settings. The tag
// `setting` names it, and hides the flag from the help of a game that lacks it.
type shortForms struct {
	Map   *string `setting:"maps" placeholder:"NAME|FILE" help:"A built-in map or a map file. Default: ${default_map}."`
	Rules *string `setting:"rules" placeholder:"RULES" help:"missions or mapping. Default: missions."`
	Steps *string `setting:"steps" placeholder:"N" help:"The length of a match. Default: ${default_steps}."`
}

// assignments returns the flags that were given, as the KEY=VALUE that --set takes.
func (f shortForms) assignments() []string {
	var assignments []string
	add := func(key string, value *string) {
		if value != nil {
			assignments = append(assignments, key+"="+*value)
		}
	}
	add("maps", f.Map)
	add("rules", f.Rules)
	add("steps", f.Steps)
	return assignments
}
