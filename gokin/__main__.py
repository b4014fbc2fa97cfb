from gokin.cli.main import main

main()
