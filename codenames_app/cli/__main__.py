from codenames_app.cli import main

main()
