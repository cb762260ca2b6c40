name: belkanita
summary: An engineer and a technician lay a pipe over hills (Belkan 2025/26)
main: main.go
exclude: [e2e, newcase, "*/testdata", "*/*_test.go"]

seats: 1 # one program chooses for both agents
max_turns: 30000
bank: 300s
answer_time: 60s

metrics:
  - {name: success, unit: yes/no}
  - {name: honest, label: honest success, unit: yes/no}
  - {name: engineer_energy, label: energy used by the engineer, lower_is_better: true, hide_zero: true}
  - {name: technician_energy, label: energy used by the technician, lower_is_better: true, hide_zero: true}
  - {name: impact, lower_is_better: true, hide_zero: true}
  - {name: plan_length, label: pipe cells, lower_is_better: true, hide_zero: true}
  - {name: road_percent, label: roads, unit: "%", hide_zero: true}
  - {name: map_percent, label: map, unit: "%", hide_zero: true}
  - {name: on_plants, label: both on plants, unit: yes/no, hide_zero: true}
  - {name: strayed, label: left the roads, unit: yes/no, lower_is_better: true, hide_zero: true}
  - {name: optimum, label: at the optimum, lower_is_better: true, hide_zero: true}
  - {name: excess, label: over the optimum, lower_is_better: true, hide_zero: true}

# An empty setting has the course's default. With no map, a whole case is generated.
settings:
  level: 0
  map: ""
  engineer: "" # ROW COLUMN HEADING
  technician: ""
  leak: "" # ROW COLUMN
  steps:
  energy:
  impact_limit:
  args: "" # the course's command line, which overrides the others
file_settings: [map]
file_options:
  args: {-m: map, -mapa: map}

agents:
  master: game

interface:
  name: Belkan 2025/26 submission
  folder: interface
  main: main.cpp
  files:
    - {name: ingeniero.cpp, defines: "ComportamientoIngeniero::think", bridge: engineer.inc}
    - {name: tecnico.cpp, defines: "ComportamientoTecnico::think", bridge: technician.inc}
  keyword: Comportamiento
  into: Comportamientos_Agentes
  replaces: [comportamiento]
  options: [-std=c++17, -pthread, -fopenmp] # unoptimised, as in the course
  other_editions:
    - {name: Belkan 2024/25, files: [rescatador, auxiliar]}
    - {name: Belkan 2023/24 or an earlier edition, files: [jugador]}
