package roster

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Field is what a column means.
type Field string

// The fields. The last five are those of Moodle's worksheet.
const (
	FullName  Field = "name"
	FirstName Field = "first_name"
	LastName  Field = "last_name"
	Email     Field = "email"
	Login     Field = "login"
	Number    Field = "number"
	CanvasID  Field = "canvas_id"
	Section   Field = "section"
	Team      Field = "team"

	Identifier Field = "identifier"
	Status     Field = "status"
	Grade      Field = "grade"
	MaxGrade   Field = "max_grade"
	Feedback   Field = "feedback"
)

// knownHeaders returns each field's headers as headerKey gives them, the best first.
func knownHeaders() map[Field][]string {
	return map[Field][]string{
		FullName: {"full name", "nombre completo", "student", "student name", "name", "estudiante", "alumno",
			"alumna", "nombre y apellidos", "apellidos y nombre", "apellidos nombre"},
		FirstName: {"first name", "firstname", "given name", "nombre"},
		LastName:  {"last name", "lastname", "surname", "family name", "apellido s", "apellidos", "apellido"},
		Email: {"email address", "email", "e mail", "e mail address", "mail", "direccion de correo", "correo",
			"correo electronico", "direccion de correo electronico", "direccion email"},
		Login: {"sis login id", "login id", "username", "user name", "login", "nombre de usuario", "usuario"},
		Number: {"sis user id", "id number", "student id", "student number", "number", "numero de id",
			"user id", "dni", "id"},
		CanvasID:   {"canvas user id", "canvas id"},
		Section:    {"section", "sections", "seccion"},
		Team:       {"team", "equipo", "group name", "group", "grupo", "groups", "grupos"},
		Identifier: {"identifier", "identificador"},
		Status:     {"status", "estado", "estatus"},
		Grade:      {"grade", "calificacion"},
		MaxGrade:   {"maximum grade", "max grade", "calificacion maxima"},
		Feedback:   {"feedback comments", "comentarios de retroalimentacion"},
	}
}

// headerKey makes "E-mail:" and "e mail" the same.
func headerKey(header string) string { return strings.Join(words(header), " ") }

// recognise returns the columns of a row, if it were the header.
func recognise(cells []string, known map[Field][]string) map[Field]int {
	keys := make([]string, len(cells))
	for i, cell := range cells {
		keys[i] = headerKey(cell)
	}
	columns := map[Field]int{}
	// "ID" is Canvas's own only beside the other columns of its gradebook.
	if id := slices.Index(keys, "id"); id >= 0 {
		afterName := id > 0 && (keys[id-1] == "student" || keys[id-1] == "firstname")
		beforeSection := slices.Contains(keys[id:], "section")
		hasSIS := slices.Contains(keys, "sis login id") || slices.Contains(keys, "sis user id")
		if hasSIS || (afterName && beforeSection) {
			columns[CanvasID] = id
			keys[id] = "" // so that no other field takes it
		}
	}
	for field, headers := range known {
		for _, header := range headers {
			if column := slices.Index(keys, header); column >= 0 && header != "" {
				columns[field] = column
				break
			}
		}
	}
	// Outside a worksheet, an identifier is the institution's.
	if has(columns, Identifier) && !has(columns, Grade) {
		if !has(columns, Number) {
			columns[Number] = columns[Identifier]
		}
		delete(columns, Identifier)
	}
	// Beside a surname, "Name" is the first name.
	hasBareName := has(columns, FullName) && keys[columns[FullName]] == "name"
	if hasBareName && has(columns, LastName) && !has(columns, FirstName) {
		columns[FirstName] = columns[FullName]
		delete(columns, FullName)
	}
	return columns
}

// withHeaders returns the known headers, with a user's in place of some.
func withHeaders(given map[Field]string) (map[Field][]string, error) {
	known := knownHeaders()
	for field, header := range given {
		if known[field] == nil {
			fields := slices.Sorted(maps.Keys(known))
			return nil, fmt.Errorf("a roster has no field called %.40q: use one of %v", field, fields)
		}
		// The header loses its usual meaning.
		key := headerKey(header)
		for other, headers := range known {
			if given[other] == "" {
				known[other] = slices.DeleteFunc(headers, func(h string) bool { return h == key })
			}
		}
		known[field] = []string{key}
	}
	return known, nil
}

// has reports whether any of some fields has a column.
func has(columns map[Field]int, fields ...Field) bool {
	return slices.ContainsFunc(fields, func(f Field) bool {
		_, ok := columns[f]
		return ok
	})
}

// identifies reports whether some column says who a row is about.
func identifies(columns map[Field]int) bool {
	return has(columns, FullName, FirstName, LastName, Email, Login, Number, CanvasID, Identifier)
}
