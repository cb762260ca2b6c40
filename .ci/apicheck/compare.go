package main

import (
	"fmt"
	"go/types"
	"regexp"
	"strings"

	"golang.org/x/exp/apidiff"
)

var (
	internalType = regexp.MustCompile(`[\w./-]+/internal(/[\w/-]+)?\.\w+`)
	typeChange   = regexp.MustCompile(`: changed from (.+) to (.+)$`)
)

// breakingChanges returns the changes to a package that can break its importers.
func breakingChanges(released, current *types.Package) []string {
	generated := strings.Contains(released.Path(), "/proto/")
	var breaks []string
	for _, change := range apidiff.Changes(released, current).Changes {
		// A new gRPC call adds a method to the generated interfaces.
		newCall := generated && strings.HasSuffix(change.Message, ": added")
		if !change.Compatible && !newCall && !onlyMovesInternalType(change.Message) {
			breaks = append(breaks, change.Message)
		}
	}

	currentFields := internalFields(current)
	for name, was := range internalFields(released) {
		switch is, found := currentFields[name]; {
		case !found:
			breaks = append(breaks, name+": removed")
		case is != was:
			breaks = append(breaks, fmt.Sprintf("%s: changed from %s to %s", name, was, is))
		}
	}
	return breaks
}

// onlyMovesInternalType reports whether apidiff's message is about nothing but the name
// or the package of an internal type. No importer can have written those.
func onlyMovesInternalType(message string) bool {
	change := typeChange.FindStringSubmatch(message)
	if change == nil || !internalType.MatchString(change[1]) {
		return false
	}
	return hideInternalNames(change[1]) == hideInternalNames(change[2])
}

func hideInternalNames(typeName string) string {
	return internalType.ReplaceAllString(typeName, "an internal type")
}

// internalFields returns the type of each field that an importer can reach inside an
// internal struct, by a name such as "Config.Seats.InProcess". Apidiff does not look there.
func internalFields(p *types.Package) map[string]string {
	fields := map[string]string{}
	for _, name := range p.Scope().Names() {
		object := p.Scope().Lookup(name)
		if !object.Exported() {
			continue
		}
		for _, outer := range exportedFields(object.Type()) {
			if !internalType.MatchString(outer.Type().String()) {
				continue
			}
			for _, inner := range exportedFields(outer.Type()) {
				fields[name+"."+outer.Name()+"."+inner.Name()] = hideInternalNames(inner.Type().String())
			}
		}
	}
	return fields
}

// exportedFields returns nothing for a type that is not a struct.
func exportedFields(t types.Type) []*types.Var {
	structure, isStruct := t.Underlying().(*types.Struct)
	if !isStruct {
		return nil
	}
	var fields []*types.Var
	for field := range structure.Fields() {
		if field.Exported() {
			fields = append(fields, field)
		}
	}
	return fields
}
