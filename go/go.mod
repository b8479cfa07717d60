module polyradix

go 1.19
