package starter

// language says what a starter in one language is made of.
type language struct {
	Name    string // as the command takes it, and as its folder in clients
	Title   string
	Needs   string
	Main    string // the file that the author edits
	Direct  string // the command that runs it with no referee
	Ignored string // what that command leaves behind
}

func languages() []language {
	return []language{{
		Name:    "python",
		Title:   "Python",
		Needs:   "Python 3.9",
		Main:    "agent.py",
		Direct:  "python3 agent.py",
		Ignored: "__pycache__/",
	}, {
		Name:    "js",
		Title:   "JavaScript",
		Needs:   "Node.js 18",
		Main:    "agent.js",
		Direct:  "node agent.js",
		Ignored: "node_modules/",
	}, {
		Name:    "go",
		Title:   "Go",
		Needs:   "Go 1.23",
		Main:    "main.go",
		Direct:  "go run .",
		Ignored: "/agent\n/agent.exe",
	}, {
		Name:    "java",
		Title:   "Java",
		Needs:   "JDK 17",
		Main:    "Agent.java",
		Direct:  "javac -d out Agent.java && java -cp out Agent",
		Ignored: "/out/",
	}, {
		Name:    "cpp",
		Title:   "C++",
		Needs:   "a compiler for C++17",
		Main:    "agent.cpp",
		Direct:  "g++ -std=c++17 -g agent.cpp -o agent && ./agent",
		Ignored: "/agent\n/agent.exe",
	}}
}
