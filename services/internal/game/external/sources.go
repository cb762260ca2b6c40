package external

import (
	"cmp"
	"io/fs"
	"slices"
)

// Sources returns, by path, the files from which ReadFS makes the game again with only the agents
// that keep accepts. An agent that is one file takes the helpers in its folder along, but not the
// files of another agent there.
func (k *Kind) Sources(keep func(agent string) bool) (map[string][]byte, error) {
	m := k.manifest
	names := append(k.NamedFiles(), FileName)
	if m.Service == "" {
		published, err := m.publishedFiles(k.folder)
		if err != nil {
			return nil, err
		}
		unneeded := func(name string) bool { return m.belongsToAgent(name) && !k.neededBy(keep, name) }
		names = append(names, slices.DeleteFunc(published, unneeded)...)
	}
	files := map[string][]byte{}
	for _, name := range names {
		data, err := fs.ReadFile(k.folder, name)
		if err != nil {
			return nil, err
		}
		files[name] = data
	}
	return files, nil
}

// neededBy reports whether some of the agents need one of the agents' files.
func (k *Kind) neededBy(keep func(agent string) bool, name string) bool {
	m := k.manifest
	isHelper, isAnothers := false, false
	for agent, entry := range m.Agents {
		switch target := agentPath(entry); {
		case target == "":
		case keep(agent) && isWithin(name, target):
			return true
		case isWithin(name, target):
			isAnothers = true
		case keep(agent) && isWithin(name, m.homeOf(target)) && k.hasFile(target):
			isHelper = true
		}
	}
	return isHelper && !isAnothers
}

// NamedFiles returns the paths of the files that game.yaml names and that are there: its
// program, its statement, and the defaults of its settings.
func (k *Kind) NamedFiles() []string {
	m := k.manifest
	names := []string{slashed(m.Main), slashed(cmp.Or(m.Statement, "README.md"))}
	for _, setting := range m.FileSettings {
		names = append(names, slashed(k.Setup.GetSettings().GetFields()[setting].GetStringValue()))
	}
	return slices.DeleteFunc(names, func(name string) bool { return !k.hasFile(name) })
}

func (k *Kind) hasFile(name string) bool {
	info, err := fs.Stat(k.folder, name)
	return err == nil && !info.IsDir()
}
