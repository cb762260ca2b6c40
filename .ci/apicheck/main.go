// Apicheck compares the exported Go API of two checkouts. It prints each change that
// could break a program that was written for the first, and exits with 1 if there is any.
//
//	apicheck RELEASED CURRENT
package main

import (
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: apicheck RELEASED CURRENT")
		os.Exit(2)
	}
	breaks, err := check(os.Args[1], os.Args[2])
	if err != nil {
		fmt.Fprintln(os.Stderr, "apicheck:", err)
		os.Exit(2)
	}
	for _, line := range breaks {
		fmt.Println(line)
	}
	if len(breaks) > 0 {
		os.Exit(1)
	}
}

// check returns the breaking changes between the modules in two folders, sorted.
func check(releasedFolder, currentFolder string) ([]string, error) {
	released, err := load(releasedFolder)
	if err != nil {
		return nil, err
	}
	current, err := load(currentFolder)
	if err != nil {
		return nil, err
	}
	var breaks []string
	for path, old := range released {
		if current[path] == nil {
			breaks = append(breaks, path+": removed")
			continue
		}
		for _, change := range breakingChanges(old, current[path]) {
			breaks = append(breaks, path+": "+change)
		}
	}
	slices.Sort(breaks)
	return breaks, nil
}

// load returns the packages of a module that another module can use, by import path.
func load(folder string) (map[string]*types.Package, error) {
	loaded, err := packages.Load(&packages.Config{Dir: folder, Mode: packages.NeedName | packages.NeedTypes}, "./...")
	if err != nil {
		return nil, err
	}
	if packages.PrintErrors(loaded) > 0 {
		return nil, errors.New(folder + " does not compile")
	}
	public := map[string]*types.Package{}
	for _, p := range loaded {
		exportsSomething := slices.ContainsFunc(p.Types.Scope().Names(), token.IsExported)
		if p.Name != "main" && !isInternal(p.PkgPath) && exportsSomething {
			public[p.PkgPath] = p.Types
		}
	}
	if len(public) == 0 {
		return nil, errors.New(folder + " exports nothing")
	}
	return public, nil
}

func isInternal(path string) bool { return slices.Contains(strings.Split(path, "/"), "internal") }
