package starter

import (
	"io/fs"

	"github.com/palestra-arena/palestra/clients"
	"github.com/palestra-arena/palestra/referee"
)

// language says what a starter in one language is made of.
type language struct {
	Name    string // as the command takes it, and as its folder in clients
	Title   string
	Needs   string
	Main    string // the file that the author edits
	Direct  string // the command that runs it with no referee
	Ignored string // what that command leaves behind
	sdk     []sdkFolder
	extras  map[string]string
}

// sdkFolder is a folder to copy into a starter.
type sdkFolder struct {
	source   fs.FS
	from, to string
}

const goMod = `module agent

go 1.23

require github.com/palestra-arena/palestra v0.0.0

replace github.com/palestra-arena/palestra => ./palestra
`

func languages() []language {
	sdks := clients.Source()
	return []language{{
		Name:    "python",
		Title:   "Python",
		Needs:   "Python 3.9",
		Main:    "agent.py",
		Direct:  "python3 agent.py",
		Ignored: "__pycache__/",
		sdk:     []sdkFolder{{source: sdks, from: "python/palestra", to: "palestra"}},
	}, {
		Name:    "js",
		Title:   "JavaScript",
		Needs:   "Node.js 18",
		Main:    "agent.js",
		Direct:  "node agent.js",
		Ignored: "node_modules/",
		sdk:     []sdkFolder{{source: sdks, from: "js/palestra", to: "palestra"}},
		extras: map[string]string{
			"package.json": "{\n  \"private\": true,\n  \"type\": \"module\"\n}\n",
		},
	}, {
		Name:    "go",
		Title:   "Go",
		Needs:   "Go 1.23",
		Main:    "main.go",
		Direct:  "go run .",
		Ignored: "/agent\n/agent.exe",
		sdk: []sdkFolder{
			{source: sdks, from: "go/agent", to: "palestra/clients/go/agent"},
			{source: sdks, from: "go/internal/streams", to: "palestra/clients/go/internal/streams"},
			{source: referee.AgentSource(), from: ".", to: "palestra/referee"},
		},
		extras: map[string]string{
			"go.mod":          goMod,
			"palestra/go.mod": "module github.com/palestra-arena/palestra\n\ngo 1.23\n",
		},
	}, {
		Name:    "java",
		Title:   "Java",
		Needs:   "JDK 17",
		Main:    "Agent.java",
		Direct:  "javac -d out Agent.java && java -cp out Agent",
		Ignored: "/out/",
		sdk:     []sdkFolder{{source: sdks, from: "java/src/main/java/palestra", to: "palestra"}},
	}, {
		Name:    "cpp",
		Title:   "C++",
		Needs:   "a compiler for C++17",
		Main:    "agent.cpp",
		Direct:  "g++ -std=c++17 -g agent.cpp -o agent && ./agent",
		Ignored: "/agent\n/agent.exe",
		sdk:     []sdkFolder{{source: sdks, from: "cpp/palestra", to: "palestra"}},
	}}
}
