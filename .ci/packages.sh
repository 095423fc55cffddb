# Installs those of Debian's or Ubuntu's packages that are missing.
install_packages() {
    dpkg -s "$@" >/dev/null 2>&1 && return
    local sudo
    sudo=$([ "$(id -u)" = 0 ] || echo sudo)
    $sudo apt-get update -qq
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}
