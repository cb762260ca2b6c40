package starter

// Title returns the name by which people know a language, such as "C++" for "cpp".
// A language that has no starter keeps the name that it is given.
func Title(name string) string {
	for _, l := range languages() {
		if l.Name == name {
			return l.Title
		}
	}
	return name
}
