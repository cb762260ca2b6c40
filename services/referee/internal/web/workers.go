package web

import refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"

func (s *Site) workers(v *Visit) error {
	list, err := s.admin.ListWorkers(v.Context(), &refereev1.ListWorkersRequest{})
	if err != nil {
		return err
	}
	var cores, playing int
	for _, worker := range list.GetWorkers() {
		cores, playing = cores+int(worker.GetCores()), playing+len(worker.GetMatchIds())
	}
	return v.render(
		"Workers",
		"workers",
		map[string]any{"List": list, "Cores": cores, "Playing": playing, "Now": s.now()},
	)
}
