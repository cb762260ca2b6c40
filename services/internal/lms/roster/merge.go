package roster

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// noRow is the row of a student whom only another file of the roster lists.
const noRow = -1

// ReadAll reads several files about one class as one roster, such as Canvas's gradebook
// with its group roster. The roster keeps the table of the file that marks are uploaded
// in. The others fill in what that one lacks, and add their own students.
//
// Headers is as in Parse. It applies to each file that has those headers.
func ReadAll(paths []string, headers map[Field]string) (*Roster, error) {
	var lists []*Roster
	failures := 0
	for _, path := range paths {
		list, err := Read(path, headers)
		if err != nil {
			// The headers may be meant for another of the files, but they must fit one.
			failures++
			list, _ = Read(path, nil)
			if list == nil || failures == len(paths) {
				return nil, err
			}
		}
		lists = append(lists, list)
	}
	slices.SortStableFunc(lists, func(a, b *Roster) int { return cmp.Compare(b.preference(), a.preference()) })
	for _, other := range lists[1:] {
		if err := lists[0].merge(other); err != nil {
			return nil, fmt.Errorf("%s does not fit %s: %w", other.name, lists[0].name, err)
		}
	}
	return lists[0], nil
}

// preference is highest for the file that says the most about how to upload marks.
func (r *Roster) preference() int {
	switch {
	case r.Kind == Worksheet, r.Kind == Canvas && !r.IsGroupRoster():
		return 2
	case r.Kind == Canvas:
		return 1
	}
	return 0
}

// IsGroupRoster reports whether this is Canvas's group roster, which has no assignments.
func (r *Roster) IsGroupRoster() bool {
	return r.Kind == Canvas && headerKey(r.cell(r.table.header.cells, CanvasID)) == "canvas user id"
}

func (r *Roster) merge(other *Roster) error {
	if r.Kind == Worksheet && other.Kind == Worksheet {
		return errors.New("only one worksheet can be filled in: download one with all the participants")
	}
	index := NewIndex(r.Students)
	merged := map[int]bool{}
	for i, student := range other.Students {
		same := r.candidates(index, student)
		switch {
		case len(same) > 1, len(same) == 1 && merged[same[0]]:
			return fmt.Errorf("several students could be %q: give both files a column of emails or ids", student.Name)
		case len(same) == 1:
			merged[same[0]] = true
			r.Students[same[0]].fillFrom(student)
			if len(r.teams[same[0]]) == 0 {
				r.teams[same[0]] = other.teams[i]
			}
		case len(r.Students) == MaxStudents:
			return fmt.Errorf("together they have more than the limit of %d students", MaxStudents)
		default:
			r.Students = append(r.Students, student)
			r.rowOf = append(r.rowOf, noRow)
			r.teams = append(r.teams, other.teams[i])
		}
	}
	return nil
}

// candidates returns who a student of another file may be: by an identifier that both
// files give, or else by name if no identifier says otherwise.
func (r *Roster) candidates(index *Index, student Student) []int {
	ids := student.identifiers()
	for kind, id := range ids {
		same := slices.DeleteFunc(slices.Clone(index.ids[id]), func(i int) bool {
			return r.Students[i].identifiers()[kind] != id
		})
		if len(same) > 0 {
			return same
		}
	}
	return slices.DeleteFunc(slices.Clone(index.names[nameKey(student.Name)]), func(i int) bool {
		for kind, id := range r.Students[i].identifiers() {
			if id != "" && ids[kind] != "" {
				return true
			}
		}
		return false
	})
}

func (s *Student) identifiers() [4]string {
	return [4]string{Fold(s.CanvasID), Fold(s.Email), Fold(s.Login), Fold(s.Number)}
}

func (s *Student) fillFrom(other Student) {
	s.Email = cmp.Or(s.Email, other.Email)
	s.Login = cmp.Or(s.Login, other.Login)
	s.Number = cmp.Or(s.Number, other.Number)
	s.CanvasID = cmp.Or(s.CanvasID, other.CanvasID)
	s.Section = cmp.Or(s.Section, other.Section)
	s.Team = cmp.Or(s.Team, other.Team)
}
